import { spawnSync } from 'node:child_process';
import { appendFileSync, chmodSync, existsSync, mkdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { readText } from '../../util/read-file';
import { CommandContext } from '../context';
import { dig, objectOf, textOf } from './json';
import { shellWord } from './output';
import { Stack } from './stack';

/** A pattern that matches only this file name. */
export const exactly = (name: string): string => name.replace(/[\\*?[ ]/g, '\\$&');

/** Appends the lines that the folder's .gitignore lacks. Returns whether there were any. */
export function addToGitignore(folder: string, lines: string[]): boolean {
  const file = join(folder, '.gitignore');
  const text = existsSync(file) ? readText(file) : '';
  const missing = lines.filter((line) => !text.split('\n').includes(line));
  if (missing.length > 0) appendFileSync(file, `${/[^\n]$/.test(text) ? '\n' : ''}${missing.join('\n')}\n`);
  return missing.length > 0;
}

/**
 * Adds to the folder's .gitignore each pattern that Git does not ignore yet. It does so outside a repository too, since
 * `git init` may come later.
 */
export function ignoreInGit({ env, err }: CommandContext, folder: string, patterns: string[]): void {
  const git = (...args: string[]) =>
    (spawnSync('git', args, { cwd: folder, env, encoding: 'utf8' }).stdout ?? '').split('\n').filter(Boolean);
  const ignored = git('check-ignore', '--no-index', '--', ...patterns);
  addToGitignore(
    folder,
    patterns.filter((each) => !ignored.includes(each)).map((each) => `/${each}`),
  );
  for (const tracked of git('ls-files', '--', ...patterns)) {
    const path = shellWord(join(folder, tracked));
    err(`warning: Git tracks a file that holds secrets; run \`git rm --cached ${path}\`\n`);
  }
}

/** Keeps what Terraform writes for a stack out of Git, and a local state from other users. */
export function protectState(context: CommandContext, { config, folder }: Stack): void {
  // The first holds the backend's credentials. Terraform writes the second when the backend fails.
  ignoreInGit(context, folder, ['.terraform', 'errored.tfstate']);
  const { backend, cloud } = objectOf(config.terraform);
  if (cloud || (backend && !dig(backend, 'local'))) return;
  const state = resolve(folder, textOf(dig(backend, 'local', 'path')) ?? 'terraform.tfstate');
  mkdirSync(dirname(state), { recursive: true });
  ignoreInGit(context, dirname(state), [`${exactly(basename(state))}*`]);
  // Terraform writes these in place, so the umask does not reach one that `cdktf deploy` made.
  for (const file of [state, `${state}.backup`]) {
    if (statSync(file, { throwIfNoEntry: false })?.uid === (process.getuid?.() ?? 0)) chmodSync(file, 0o600);
  }
}
