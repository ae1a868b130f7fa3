import { lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { CommandContext, CommandError, EXIT } from '../context';
import { loadState } from './deploy';
import { exactly, ignoreInGit } from '../system/secret-files';
import { findClusters, onlyCluster, StackOptions, userPath } from '../system/stack';
import { bundleText, secretsInState } from '../system/secrets';

export interface ExportOptions extends StackOptions {
  readonly file: string;
  readonly stdout?: boolean;
}

export async function exportSecrets(context: CommandContext, options: ExportOptions): Promise<number> {
  const stack = findClusters(context, options);
  const { id } = onlyCluster(stack);
  const secrets = secretsInState(id, await loadState(context, stack));
  if (!secrets) {
    throw new CommandError(
      `the state has no secrets for cluster ${id}; deploy it first, or if the state is lost, see docs/recovery.md`,
    );
  }
  const text = bundleText(secrets);
  if (options.stdout) {
    context.out(text);
    return EXIT.ok;
  }
  const path = userPath(context, options.file);
  const found = lstatSync(path, { throwIfNoEntry: false });
  if (found?.isFile() && readFileSync(path, 'utf8') === text) {
    context.out(`${path} already holds the secrets of cluster ${id}.\n`);
    return EXIT.ok;
  }
  if (found) throw new CommandError(`will not overwrite ${path}; pass another --file`);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  ignoreInGit(context, dirname(path), [exactly(basename(path))]);
  writeFileSync(path, text, { mode: 0o600, flag: 'wx' });
  context.out(`Wrote ${path}. Whoever has it controls cluster ${id}: keep it safe, and apart from the state.\n`);
  return EXIT.ok;
}
