import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runCommand } from './live.support';

/** Runs `talos-proxmox` with no environment but the one given. No node answers it. */
export const command = (args: string[], cwd: string, env = {}, isTerminal = false) =>
  runCommand(args, { cwd, env, isTerminal });

const folders: string[] = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** An empty folder that lasts until the test file ends. */
export function scratch(): string {
  folders.push(mkdtempSync(join(tmpdir(), 'cli-test-')));
  return folders.at(-1)!;
}
