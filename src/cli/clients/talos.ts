// The Talos API, through talosctl.
import { writeFileSync } from 'node:fs';
import * as v from 'valibot';
import { at, Mapping } from '../../util/data';
import { CommandError, Context } from '../context';
import { Executed } from '../live';
import { configOf } from '../system/config-diff';
import { parseAs, parseJson, Schema } from '../system/json';
import { bundleText, MachineSecrets } from '../system/secrets';

const TALOS_PORT = 50000;
/** `etcd members` sends no deadline, and waits for good on a node whose etcd is down. */
const TIMEOUT_SECONDS = 30;
/** For what moves a whole database. */
export const TRANSFER_SECONDS = 1800;
/** A certificate is valid from the second in which it is made, so a node whose clock is behind refuses it at first. */
const CLOCK_SKEW_SECONDS = 60;

export const lastLine = (text: string): string => text.trim().split('\n').at(-1) ?? '';

const refusesLogin = ({ ok, stderr }: Executed): boolean => !ok && /tls: (expired|bad) certificate/.test(stderr);

export interface TalosLogins {
  /** The state's. It lasts a year. */
  readonly talosconfig?: string;
  readonly secrets?: MachineSecrets;
}

export interface EtcdService {
  /** Such as `Preparing`, while it waits for a bootstrap or for a cluster to join, or `Running`. */
  readonly state: string;
  /** Talos's check reads a key, which takes a quorum. */
  readonly healthy: boolean;
  /** The last one, such as `Waiting for time sync`. */
  readonly event: string;
}

export interface EtcdMember {
  readonly id: string;
  /** Empty for a member that has not started yet. */
  readonly hostname: string;
  /** The first that it advertises to its peers. */
  readonly address: string;
}

/** Each call goes straight to the node at an address. */
export class Talos {
  private renewed?: Promise<{ talosconfig: string; madeAt: number }>;

  public constructor(
    private readonly context: Context,
    private readonly logins: () => TalosLogins,
  ) {}

  /** A node has refused the state's login in this run. */
  public get isLoginRenewed(): boolean {
    return this.renewed !== undefined;
  }

  public answers(address: string): Promise<boolean> {
    return this.context.live.answers(address, TALOS_PORT);
  }

  /** Throws only if talosctl cannot be run, or there is no login. */
  public async call(address: string, args: string[], timeoutSeconds = TIMEOUT_SECONDS): Promise<Executed> {
    const { live } = this.context;
    // talosctl itself would wait much longer for a machine that is off.
    if (!(await this.answers(address))) return { ok: false, stdout: '', stderr: 'it does not answer' };
    const send = (login: string) =>
      live.talosctl(login, [...args, '--endpoints', address, '--nodes', address], timeoutSeconds);
    const stored = this.renewed ? undefined : this.logins().talosconfig;
    let result = stored ? await send(stored) : undefined;
    if (result && !(refusesLogin(result) && this.logins().secrets)) return result;
    const { talosconfig, madeAt } = await (this.renewed ??= this.newLogin());
    while (refusesLogin((result = await send(talosconfig)))) {
      if (live.now() > madeAt + CLOCK_SKEW_SECONDS) {
        return { ...result, stderr: "it refuses a new login, so its clock or this machine's is wrong" };
      }
      await live.pause(5);
    }
    return result;
  }

  /** The output of a call that must pass. */
  public async run(address: string, args: string[], timeoutSeconds?: number): Promise<string> {
    const { ok, stdout, stderr } = await this.call(address, args, timeoutSeconds);
    if (ok) return stdout;
    throw new CommandError(`\`talosctl ${args.slice(0, 2).join(' ')}\` failed on ${address}: ${lastLine(stderr)}`);
  }

  /** The `spec` of each resource. talosctl prints one indented object after another. */
  public async get<T>(address: string, resource: string[], spec: Schema<T>): Promise<T[]> {
    const objects = (await this.run(address, ['get', ...resource, '--output', 'json'])).split(/^(?=\{)/m);
    const source = `the ${resource[0]} of ${address}`;
    return objects.filter(Boolean).map((text) => parseAs(v.object({ spec }), parseJson(text), source).spec as T);
  }

  public async getOne<T>(address: string, resource: string[], spec: Schema<T>): Promise<T> {
    const [first] = await this.get(address, resource, spec);
    if (first === undefined) throw new CommandError(`${address} has no ${resource[0]} yet`);
    return first;
  }

  /** Throws if there is no talosctl. */
  public async clientMinor(): Promise<number> {
    const { stdout } = await this.context.live.talosctl('', ['version', '--client', '--short'], TIMEOUT_SECONDS);
    return Number(/\bv1\.(\d+)/.exec(stdout)?.[1] ?? 0);
  }

  /** Without the domain. */
  public async hostname(address: string): Promise<string> {
    return (await this.getOne(address, ['hostname'], v.object({ hostname: v.string() }))).hostname;
  }

  public async version(address: string): Promise<string> {
    return (await this.getOne(address, ['versions.runtime.talos.dev'], v.object({ version: v.string() }))).version;
  }

  /** The factory adds an extension that names the image's schematic. */
  public async schematic(address: string): Promise<string | undefined> {
    const Extension = v.object({ metadata: v.object({ name: v.string(), version: v.string() }) });
    const extensions = await this.get(address, ['extensionstatuses.runtime.talos.dev'], Extension);
    return extensions.find(({ metadata }) => metadata.name === 'schematic')?.metadata.version;
  }

  /** It holds secrets. */
  public configText(address: string): Promise<string> {
    return this.getOne(address, ['machineconfig', 'v1alpha1'], v.string());
  }

  public async config(address: string): Promise<Mapping> {
    const config = configOf(await this.configText(address));
    if (config) return config;
    throw new CommandError(`${address} has a machine config that this command cannot read`);
  }

  public async etcd(address: string): Promise<EtcdService> {
    const output = await this.run(address, ['service', 'etcd']);
    const state = /^STATE +(\w+)/m.exec(output)?.[1];
    if (!state) throw new CommandError(`talosctl names no state of etcd on ${address}`);
    const event = /^EVENTS +\[\w+\]: (.*?)(?: \([^()]* ago\))?$/m.exec(output)?.[1] ?? '';
    return { state, event, healthy: state === 'Running' && /^HEALTH +OK\b/m.test(output) };
  }

  public async etcdMembers(address: string): Promise<EtcdMember[]> {
    const table = await this.run(address, ['etcd', 'members']);
    const rows = table.matchAll(/\b([0-9a-f]{16}) +(?:(\S+) +)??https?:\/\/\[?([^\s,\]]+)\]?:\d+/g);
    return [...rows].map(([, id = '', hostname = '', peer = '']) => ({ id, hostname, address: peer }));
  }

  /** talosctl reads every page of the file before it connects. It gets no further than a port of this process. */
  public async canRecoverFrom(path: string): Promise<boolean> {
    const { live } = this.context;
    const talosconfig = this.logins().talosconfig ?? (await (this.renewed ??= this.newLogin())).talosconfig;
    const listener = await live.listen(async () => 404);
    const { host } = new URL(listener.url);
    const args = ['bootstrap', '--recover-from', path, '--endpoints', host, '--nodes', '127.0.0.1'];
    const { stdout } = await live.talosctl(talosconfig, args, TRANSFER_SECONDS).finally(listener.close);
    return stdout.includes('recovering from snapshot');
  }

  /** The state may be lost, or its certificate expired. */
  private async newLogin(): Promise<{ talosconfig: string; madeAt: number }> {
    const { live, privateFile } = this.context;
    const { secrets } = this.logins();
    if (!secrets) throw new CommandError('the state has no login for Talos; deploy the cluster first');
    const file = privateFile();
    writeFileSync(file, bundleText(secrets), { mode: 0o600 });
    const args = ['gen', 'config', 'recovery', 'https://unused.invalid:6443', '--with-secrets', file];
    const { ok, stdout, stderr } = await live.talosctl('', [...args, '-t', 'talosconfig', '-o', '-'], TIMEOUT_SECONDS);
    if (ok) return { talosconfig: stdout, madeAt: live.now() };
    throw new CommandError(`talosctl cannot use the secrets: ${lastLine(stderr)}`);
  }
}

/** Without `v`. From the contract v1.14 the kubelet has a document of its own. */
export const kubernetesVersionIn = (config: Mapping): string | undefined =>
  /:v(\d[^@]*)/.exec(String(at(config, 'KubeletConfig.image') ?? at(config, 'machine.kubelet.image')))?.[1];
