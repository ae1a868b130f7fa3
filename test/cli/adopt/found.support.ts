// Old nodes as plain data, and the program that `adopt` writes for them.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { treeOf } from '../../../src/cli/adopt/found';

const folders = [];
afterEach(() => folders.splice(0).forEach((folder) => rmSync(folder, { recursive: true })));

/** A new folder with these files. */
export function folderWith(files = []) {
  const folder = mkdtempSync(join(tmpdir(), 'adopt-'));
  folders.push(folder);
  for (const { path, text } of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** The node at 192.0.2.`number`, in a VM on `host`. Control planes are below 20. */
export const foundNode = (number, text, { host = 'pve', options = {}, tags = [], link = {}, ...rest } = {}) => ({
  ...{ name: `n${number}`, role: number < 20 ? 'controlplane' : 'worker', address: `192.0.2.${number}` },
  ...{ text, config: treeOf(text), talosVersion: 'v1.12.6', kubernetesVersion: '1.35.0' },
  ...{ extensions: [], secureBoot: false },
  link: { cidr: '192.0.2.0/24', isLeased: true, gateway: '192.0.2.1', nameservers: [], macAddress: 'bc:24', ...link },
  vm: { id: 100 + number, name: `vm${number}`, host, tags, options },
  ...rest,
});
