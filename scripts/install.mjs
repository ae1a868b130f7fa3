// Steps that make a fresh clone usable. This file runs before `npm ci`, so it imports only Node's own modules.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** Runs a program in the project's folder, and exits with its status if it fails. */
export function run(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: 'inherit', ...options });
  if (error) console.error(`Cannot run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

const packagesOf = (file) => JSON.parse(readFileSync(join(root, file), 'utf8')).packages;

// npm keeps a record of what it installed. File times would call every checkout of the lock stale.
function isInstalled() {
  const record = 'node_modules/.package-lock.json';
  if (!existsSync(join(root, record))) return false;
  const installed = packagesOf(record);
  return Object.entries(packagesOf('package-lock.json')).every(([path, { version, optional }]) =>
    path in installed ? installed[path].version === version : optional || path === '',
  );
}

/** Runs `npm ci` if node_modules is missing or differs from the lock. Its output goes to stderr. */
export function install() {
  if (isInstalled()) return;
  console.error('Installing dependencies...');
  const args = ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  run('npm', args, { stdio: ['ignore', 2, 2], shell: process.platform === 'win32' });
}

/** Compiles src into lib, which is what the examples import. */
export function build() {
  run(process.execPath, ['node_modules/typescript/bin/tsc']);
}
