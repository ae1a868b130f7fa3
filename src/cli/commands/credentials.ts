import { randomUUID } from 'node:crypto';
import { chmodSync, lstatSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { clusterNames } from '../../contract/addresses';
import { Terraform } from '../clients/terraform';
import { CommandError, Context, EXIT } from '../context';
import { dig, textOf } from '../system/json';
import { printBlocks, printJson, shellWord } from '../system/output';
import { ignoreInGit, protectState } from '../system/secret-files';
import { onlyCluster, StackOptions, userPath } from '../system/stack';
import { lastStack } from '../system/synth';

export interface CredentialsOptions extends StackOptions {
  readonly dir: string;
  readonly force?: boolean;
  readonly json?: boolean;
}

const FILES = ['kubeconfig', 'talosconfig'] as const;

export async function writeCredentials(context: Context, options: CredentialsOptions): Promise<number> {
  const stack = await lastStack(context, options);
  const { part } = clusterNames(onlyCluster(stack).id);
  if (FILES.some((name) => dig(stack.config, 'output', part(name)) === undefined)) {
    throw new CommandError(
      'the cluster has `outputs: false`, so the state has no credentials to read; turn it on and deploy',
    );
  }
  protectState(context, stack);
  const outputs = await new Terraform(context, stack).outputs();
  const folder = userPath(context, options.dir);
  const files = FILES.map((name) => {
    const content = textOf(outputs[part(name)]?.value);
    if (!content) throw new CommandError(`stack ${stack.name} has no ${name} yet; run \`talos-proxmox deploy\` first`);
    return { name, content, path: join(folder, name) };
  });

  // Both are checked before either is written, so that a refusal leaves no mixed pair.
  const taken = files.filter(({ path, content }) => isTaken(path, content, options.force ?? false));
  if (taken.length > 0) {
    const paths = taken.map(({ path }) => path).join(' and ');
    throw new CommandError(`will not overwrite ${paths}; pass --force, or another --dir`);
  }
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  ignoreInGit(context, folder, [...FILES]);
  for (const { path, content } of files) writePrivate(path, content);

  const exports = files.map(({ name, path }) => `export ${name.toUpperCase()}=${shellWord(path)}`);
  if (options.json) printJson(context, Object.fromEntries(files.map(({ name, path }) => [name, path])));
  else printBlocks(context, [exports]);
  return EXIT.ok;
}

function isTaken(path: string, content: string, force: boolean): boolean {
  const found = lstatSync(path, { throwIfNoEntry: false });
  if (found?.isDirectory()) throw new CommandError(`${path} is a directory; pass another --dir`);
  return found !== undefined && !force && !(found.isFile() && readFileSync(path, 'utf8') === content);
}

/** Writes a new file and renames it, so that the secret never gets an old file's wider mode or follows a link. */
function writePrivate(path: string, content: string): void {
  const draft = `${path}.${randomUUID()}`;
  try {
    writeFileSync(draft, content, { mode: 0o600, flag: 'wx' });
    chmodSync(draft, 0o600);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
