// Programs and scratch folders for the package's scripts and tests.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

export const ROOT = join(__dirname, '../..');

/** The path of a dev dependency's program. */
export const bin = (name: string) => join(ROOT, 'node_modules/.bin', name);

export const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), 'utf8'));

export const writeJson = (path: string, value: unknown) => writeFileSync(path, `${JSON.stringify(value, null, 2)}\n`);

/** A new, empty folder outside the checkout. */
export const scratch = () => realpathSync(mkdtempSync(join(tmpdir(), 'talos-proxmox-')));

export const remove = (path: string) => rmSync(path, { recursive: true, force: true });

export async function inScratch<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = scratch();
  try {
    return await work(folder);
  } finally {
    remove(folder);
  }
}

const QUIET = {
  NO_COLOR: '1',
  JSII_SILENCE_WARNING_END_OF_LIFE_NODE_VERSION: process.versions.node.split('.')[0],
  PIP_DISABLE_PIP_VERSION_CHECK: '1',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_update_notifier: 'false',
};

/** Runs a program, and returns how it went. */
export async function attempt(cwd: string, [program = '', ...args]: string[], env: NodeJS.ProcessEnv = {}) {
  // With NODE_PATH, an install could borrow what it lacks from elsewhere.
  const { NODE_PATH, ...inherited } = process.env;
  const child = spawn(program, args, {
    cwd,
    env: { ...inherited, ...QUIET, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { ok: child.exitCode === 0, stdout, output: stdout + stderr };
}

/** Runs a program and returns its standard output. Throws all its output if it fails. */
export async function run(cwd: string, command: string[], env?: NodeJS.ProcessEnv): Promise<string> {
  const { ok, stdout, output } = await attempt(cwd, command, env);
  if (!ok) throw new Error(`${command.join(' ')} failed:\n${output}`);
  return stdout;
}
