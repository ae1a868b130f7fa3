import { isIPv6 } from 'node:net';
import { NodeRole } from '../model/enums';
import { clusterNames, logicalId } from '../contract/addresses';
import { Mapping } from '../util/data';
import { CommandContext, CommandError } from './context';
import { Executed } from './system/execute';
import { dig, textOf } from './system/json';
import { KubernetesRequest, KubernetesResponse } from './live';
import { StateResource } from './clients/terraform';

const TALOS_PORT = 50000;

export interface RunningNode {
  readonly name: string;
  readonly hostname: string;
  readonly role: NodeRole;
  readonly address: string;
}

export interface EtcdMember {
  readonly id: string;
  /** Empty for a member that has not started yet. */
  readonly hostname: string;
}

/** A cluster as its state has it, and the ways to ask it. */
export class RunningCluster {
  /** Those that have been sent a config, also if they have left the program since. */
  public readonly nodes: RunningNode[];
  /** Of every node that has a VM, or is about to get one. */
  public readonly hostnames: string[];
  private readonly values: Map<string, Mapping>;
  private server?: RunningNode;

  public constructor(
    private readonly context: CommandContext,
    public readonly id: string,
    state: StateResource[],
  ) {
    const addressOf = ({ type, name, key }: StateResource) => `${type}.${name}${key ? `["${key}"]` : ''}`;
    this.values = new Map(state.map((resource) => [addressOf(resource), resource.values]));
    const names = clusterNames(id);
    const records = state.filter(({ name }) => name === logicalId(names.records));
    this.hostnames = records.flatMap(({ values }) => textOf(dig(values, 'input', 'value', 'hostname')) ?? []);
    this.nodes = records.flatMap(({ key: name = '', values }) => {
      const { machine, firstConfig } = names.node(name);
      const address = textOf((this.values.get(machine) ?? this.values.get(firstConfig))?.node);
      const [hostname, role] = ['hostname', 'role'].map((key) => textOf(dig(values, 'input', 'value', key)));
      return address ? { name, hostname: hostname ?? name, role: role as NodeRole, address } : [];
    });
  }

  public get controlPlanes(): RunningNode[] {
    return this.nodes.filter(({ role }) => role === NodeRole.CONTROL_PLANE);
  }

  /** Whether a deploy got as far as the Kubernetes API. */
  public get hasKubernetes(): boolean {
    return this.values.has(clusterNames(this.id).kubeconfig);
  }

  /** Whether a Talos API takes a connection at this address. */
  public answers(address: string): Promise<boolean> {
    return this.context.live.answers(address, TALOS_PORT);
  }

  /** The nodes whose Talos API takes no connection. All are asked at once. */
  public async silentNodes(): Promise<RunningNode[]> {
    const answers = await Promise.all(this.nodes.map(({ address }) => this.answers(address)));
    return this.nodes.filter((_, i) => !answers[i]);
  }

  /** Asks one node directly. */
  public async talosctl(address: string, ...args: string[]): Promise<Executed> {
    const config = textOf(this.values.get(clusterNames(this.id).talosconfig.replace('data.', ''))?.talos_config);
    if (!config) throw new CommandError(`the state has no talosconfig for cluster ${this.id}; deploy it first`);
    return this.context.live.talosctl(config, [...args, '--endpoints', address, '--nodes', address]);
  }

  /** From the first control plane that can tell. */
  public async etcdMembers(): Promise<EtcdMember[]> {
    const silent = await this.silentNodes();
    let reason = 'no control plane answers';
    for (const { address } of this.controlPlanes.filter((node) => !silent.includes(node))) {
      const { ok, stdout, stderr } = await this.talosctl(address, 'etcd', 'members');
      const rows = [...stdout.matchAll(/\b([0-9a-f]{16}) +(?:https?:|(\S+)).*/g)];
      if (ok) return rows.map(([, id = '', hostname = '']) => ({ id, hostname }));
      reason = stderr.trim();
    }
    throw new CommandError(`cannot list the members of etcd: ${reason}`);
  }

  /** Goes to the control planes themselves, in turn, since the endpoint may be a name or a VIP that is down. */
  public async kubernetes(request: KubernetesRequest): Promise<KubernetesResponse> {
    const client = this.values.get(clusterNames(this.id).kubeconfig)?.kubernetes_client_configuration;
    const pem = (key: string) => atob(textOf(dig(client, key)) ?? '');
    const tls = { ca: pem('ca_certificate'), cert: pem('client_certificate'), key: pem('client_key') };
    let failure = new CommandError(`cluster ${this.id} has no Kubernetes API yet; deploy it first`);
    for (const node of client ? new Set([this.server ?? [], this.controlPlanes].flat()) : []) {
      const server = `https://${isIPv6(node.address) ? `[${node.address}]` : node.address}:6443`;
      try {
        const response = await this.context.live.kubernetes({ server, ...tls }, request);
        this.server = node;
        return response;
      } catch (error) {
        if (!(error instanceof CommandError)) throw error;
        failure = error;
      }
    }
    throw failure;
  }
}
