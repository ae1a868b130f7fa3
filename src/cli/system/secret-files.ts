import { spawnSync } from 'node:child_process';
import { accessSync, appendFileSync, chmodSync, constants, existsSync, mkdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { readText } from '../../util/read-file';
import { CommandContext } from '../context';
import { shellWord } from './output';
import { localStatePath, Stack } from './stack';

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

/** For a file with secrets that the command reads or writes. A folder that cannot be written is in no repository. */
export function ignoreFile(context: CommandContext, path: string): void {
  try {
    accessSync(dirname(path), constants.W_OK);
  } catch {
    return;
  }
  ignoreInGit(context, dirname(path), [exactly(basename(path))]);
}

/** Keeps the secrets and what Terraform writes for a stack out of Git, and a local state from other users. */
export function protectState(context: CommandContext, stack: Stack): void {
  // The first holds the backend's credentials. Terraform writes the second when the backend fails.
  ignoreInGit(context, stack.folder, ['.terraform', 'errored.tfstate']);
  for (const { secrets } of stack.clusters) if (secrets.file) ignoreFile(context, secrets.file);
  const state = localStatePath(stack, context.env);
  if (!state) return;
  mkdirSync(dirname(state), { recursive: true });
  ignoreInGit(context, dirname(state), [`${exactly(basename(state))}*`]);
  // Terraform writes these in place, so the umask does not reach one that `cdktf deploy` made.
  for (const file of [state, `${state}.backup`]) {
    if (statSync(file, { throwIfNoEntry: false })?.uid === (process.getuid?.() ?? 0)) chmodSync(file, 0o600);
  }
}
