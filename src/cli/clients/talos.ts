// What recovery asks of a node, through talosctl.
import { writeFileSync } from 'node:fs';
import { at, Mapping } from '../../util/data';
import { CommandContext, CommandError } from '../context';
import { Executed } from '../system/execute';
import { dig, parseJson, textOf } from '../system/json';
import { configOf } from '../system/config-diff';
import { withPrivateFile } from '../recovery/private-folder';
import { bundleText, MachineSecrets } from '../system/secrets';

const TALOS_PORT = 50000;

/** A new admin's login, since the state may be lost, or its certificate expired. */
export const talosconfigFor = (context: CommandContext, secrets: MachineSecrets): Promise<string> =>
  withPrivateFile(context, async (file) => {
    writeFileSync(file, bundleText(secrets), { mode: 0o600 });
    const args = ['gen', 'config', 'recovery', 'https://unused.invalid:6443', '--with-secrets', file];
    const { ok, stdout, stderr } = await context.live.talosctl('', [...args, '-t', 'talosconfig', '-o', '-']);
    if (ok) return stdout;
    throw new CommandError(`talosctl cannot use the secrets: ${lastLine(stderr)}`);
  });

export const lastLine = (text: string): string => text.trim().split('\n').at(-1) ?? '';

export interface EtcdService {
  /** Such as `Preparing`, while it waits for a bootstrap or for a cluster to join, or `Running`. */
  readonly state?: string;
  /** Talos's check reads a key, which takes a quorum. */
  readonly healthy: boolean;
  /** Why the node does not tell. */
  readonly failure?: string;
}

export class TalosClient {
  public constructor(
    private readonly context: CommandContext,
    private readonly talosconfig: string,
    public readonly name: string,
    public readonly address: string,
  ) {}

  public toString(): string {
    return `${this.name} (${this.address})`;
  }

  public async talosctl(...args: string[]): Promise<Executed> {
    const { live } = this.context;
    // talosctl itself would wait much longer for a machine that is off.
    if (!(await live.answers(this.address, TALOS_PORT))) return { ok: false, stdout: '', stderr: 'it does not answer' };
    return live.talosctl(this.talosconfig, [...args, '--endpoints', this.address, '--nodes', this.address]);
  }

  /** The output of a command that must pass. */
  public async run(...args: string[]): Promise<string> {
    const { ok, stdout, stderr } = await this.talosctl(...args);
    if (ok) return stdout;
    throw new CommandError(`\`talosctl ${args.slice(0, 2).join(' ')}\` failed on ${this}: ${lastLine(stderr)}`);
  }

  public async etcd(): Promise<EtcdService> {
    const { ok, stdout, stderr } = await this.talosctl('service', 'etcd');
    const state = /^STATE +(\w+)/m.exec(stdout)?.[1];
    if (!ok || !state) return { healthy: false, failure: lastLine(stderr) || 'talosctl names no state of etcd' };
    return { state, healthy: state === 'Running' && /^HEALTH +OK\b/m.test(stdout) };
  }

  public async talosVersion(): Promise<string | undefined> {
    return textOf(dig((await this.specs('versions.runtime.talos.dev'))[0], 'version'));
  }

  /** The factory adds an extension that names the image's schematic. */
  public async schematic(): Promise<string | undefined> {
    const found = (await this.specs('extensionstatuses.runtime.talos.dev')).find(
      (spec) => dig(spec, 'metadata', 'name') === 'schematic',
    );
    return textOf(dig(found, 'metadata', 'version'));
  }

  /** It holds secrets. */
  public async config(): Promise<Mapping> {
    const config = configOf((await this.specs('machineconfig', 'v1alpha1'))[0]);
    if (config) return config;
    throw new CommandError(`${this} has a machine config that this command cannot read`);
  }

  /** talosctl prints one indented object after another. */
  private async specs(...resource: string[]): Promise<unknown[]> {
    const objects = (await this.run('get', ...resource, '--output', 'json')).split(/^(?=\{)/m);
    return objects.map((text) => dig(parseJson(text), 'spec'));
  }
}

/** Without `v`. From the contract v1.14 the kubelet has a document of its own. */
export const kubernetesVersionIn = (config: Mapping): string | undefined =>
  /:v(\d[^@]*)/.exec(String(at(config, 'KubeletConfig.image') ?? at(config, 'machine.kubelet.image')))?.[1];
