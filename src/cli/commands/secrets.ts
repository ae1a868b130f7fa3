import { lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { CommandError, Context, EXIT } from '../context';
import { Project } from '../observe/project';
import { ignoreFile } from '../system/secret-files';
import { bundleText } from '../system/secrets';
import { StackOptions, userPath } from '../system/stack';
import { lastStack } from '../system/synth';

export interface ExportOptions extends StackOptions {
  readonly file: string;
  readonly stdout?: boolean;
}

export async function exportSecrets(context: Context, options: ExportOptions): Promise<number> {
  const { secrets, wanted } = (await Project.open(context, await lastStack(context, options))).only;
  const { id } = wanted;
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
    ignoreFile(context, path);
    context.out(`${path} already holds the secrets of cluster ${id}.\n`);
    return EXIT.ok;
  }
  if (found) throw new CommandError(`will not overwrite ${path}; pass another --file`);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  ignoreFile(context, path);
  writeFileSync(path, text, { mode: 0o600, flag: 'wx' });
  context.out(`Wrote ${path}. Whoever has it controls cluster ${id}: keep it safe, and apart from the state.\n`);
  return EXIT.ok;
}
