import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { run } from '../../src/cli/program';

/** Runs `talos-proxmox` with no environment but the one given. */
export async function command(args: string[], cwd: string, env = {}, isTerminal = false) {
  let [out, err] = ['', ''];
  const code = await run(args, { cwd, env, isTerminal, out: (text) => (out += text), err: (text) => (err += text) });
  return { code, out, err };
}

const folders: string[] = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** An empty folder that lasts until the test file ends. */
export function scratch(): string {
  folders.push(mkdtempSync(join(tmpdir(), 'cli-test-')));
  return folders.at(-1)!;
}
