// The steps of docs/recovery.md, for the tests and for the live run. They need no Jest, and throw if a command fails.
import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { AdoptOptions, Secrets } from '../../src';

/** An app with a local state. */
export interface Recoverable {
  /** Where the commands run. */
  readonly folder: string;
  /** The path of the state's file. */
  readonly state: string;
  /** The standard output of a `talos-proxmox` command that must pass. */
  command(...args: string[]): Promise<string>;
  /** Adds props to the cluster, and synthesizes. */
  edit(props: { secrets?: Secrets; adopt?: AdoptOptions }): void;
}

export const exportSecrets = (app: Recoverable, file: string) => app.command('secrets', 'export', '--file', file);

export function loseState({ state }: Pick<Recoverable, 'state'>): void {
  for (const file of [state, `${state}.backup`]) rmSync(file, { force: true });
}

/** Reads the lines that `adopt` has printed as the code that they are. */
export function propsIn(output: string, folder: string): { secrets?: Secrets; adopt: AdoptOptions } {
  const lines = output.split('\n').filter((line) => /^ {2}(secrets|adopt): /.test(line));
  const fromFile = (path: string) => Secrets.fromFile(resolve(folder, path));
  return new Function('Secrets', `return {${lines.join('\n')}};`)({ fromFile });
}

/** Runs `adopt`, and adds the lines that it prints. */
export async function prepareTakeover(app: Recoverable, secretsFile: string, ...flags: string[]): Promise<void> {
  const output = await app.command('adopt', '--lost-state', '--skip-synth', '--secrets', secretsFile, ...flags);
  app.edit(propsIn(output, app.folder));
}

export async function takeOver(app: Recoverable, secretsFile: string): Promise<void> {
  await prepareTakeover(app, secretsFile);
  await app.command('deploy', '--yes', '--skip-synth');
}

export const takeSnapshot = (app: Recoverable, file: string) => app.command('etcd', 'snapshot', file);

/** It is refused while etcd works, so first stop or delete most of the control planes. */
export const restoreSnapshot = (app: Recoverable, file: string) =>
  app.command('etcd', 'restore', file, '--yes', '--skip-synth');
