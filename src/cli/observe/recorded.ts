// What the state says of one cluster. That is what the last deploy meant, and not always what runs.
import * as v from 'valibot';
import { clusterNames, logicalId } from '../../contract/addresses';
import { installerVersion, Wanted } from '../../contract/metadata';
import { NodeRole } from '../../model/enums';
import { sum, unique } from '../../util/data';
import { KubernetesLogin } from '../live';
import { Schema } from '../system/json';
import { MachineSecrets } from '../system/secrets';
import { State, Values } from '../system/state';
import { stateTagsOf } from './owner';

/** A resource whose creation failed has null in the place of what it never got. */
const maybe = <T>(schema: Schema<T>): Schema<T | undefined> =>
  v.pipe(
    v.nullish(schema, null),
    v.transform((value) => value ?? undefined),
  );
const blocks = <T extends v.ObjectEntries>(entries: T) => v.nullish(v.array(v.object(entries)), []);
const record = <T>(input: Schema<T>) => v.object({ input: v.object({ value: input }) });

const Vm = v.pipe(
  v.object({
    vm_id: maybe(v.number()),
    node_name: v.string(),
    tags: v.nullish(v.array(v.string()), []),
    network_device: blocks({ mac_address: maybe(v.string()) }),
    cpu: blocks({ cores: maybe(v.number()) }),
    memory: blocks({ dedicated: maybe(v.number()) }),
    disk: blocks({ size: v.nullish(v.number(), 0) }),
  }),
  v.transform((vm) => ({
    vmId: vm.vm_id,
    host: vm.node_name,
    tags: vm.tags,
    macAddress: vm.network_device[0]?.mac_address?.toLowerCase(),
    cpuCores: vm.cpu[0]?.cores,
    memoryMiB: vm.memory[0]?.dedicated,
    diskGiB: vm.disk.length > 0 ? sum(vm.disk.map(({ size }) => size)) : undefined,
  })),
);

const NodeRecord = record(v.object({ hostname: v.string(), role: v.enum(NodeRole) }));
const Machine = v.object({ node: v.string(), image: maybe(v.string()) });
const Cluster = v.object({ kubernetes_version: v.string(), control_plane_nodes: v.nullish(v.array(v.string()), []) });
export const Pem = v.pipe(v.string(), v.base64(), v.transform(atob));
const Kubeconfig = v.object({
  kubernetes_client_configuration: maybe(v.object({ ca_certificate: Pem, client_certificate: Pem, client_key: Pem })),
});

export interface RecordedNode {
  readonly name: string;
  readonly hostname: string;
  readonly role: NodeRole;
  /** Where it has been sent a config. */
  readonly address?: string;
  readonly talosVersion?: string;
  readonly vm?: v.InferOutput<typeof Vm>;
}

export interface Recorded {
  readonly serial: number;
  /** The tags of this state's VMs: its own, and that of a state that it took over from. None in a new state. */
  readonly stateTags: string[];
  /** Also those that have left the program since. */
  readonly nodes: RecordedNode[];
  /** The addresses of etcd's members, also those on bare metal. */
  readonly members: string[];
  readonly kubernetesVersion?: string;
  readonly isBootstrapped: boolean;
  /** A deploy has come to its end. */
  readonly isFinished: boolean;
  /** A restore has begun, so every plan is refused. */
  readonly isRestoring: boolean;
}

export function recordedIn(state: State, wanted: Wanted): Recorded {
  const names = clusterNames(wanted.id);
  const keys = state.resources.flatMap(({ address, key }) => (address === names.records && key) || []);
  const nodeOf = (name: string): RecordedNode[] => {
    const own = names.node(name);
    const { hostname, role } = state.read(names.record(name), NodeRecord)?.input.value ?? {};
    const machine = state.read(own.machine, Machine) ?? state.read(own.firstConfig, Machine);
    const facts = {
      address: machine?.node,
      talosVersion: installerVersion(machine?.image),
      vm: state.read(own.vm, Vm),
    };
    return hostname && role ? [{ name, hostname, role, ...facts }] : [];
  };
  const cluster = state.read(names.kubernetes, Cluster);
  return {
    serial: state.file.serial,
    stateTags: stateTagsOf(state.read(names.fixed, record(Values))?.input.value),
    nodes: unique([...wanted.nodes.map(({ name }) => name), ...keys]).flatMap(nodeOf),
    members: cluster?.control_plane_nodes ?? [],
    kubernetesVersion: cluster?.kubernetes_version.replace(/^v/, ''),
    isBootstrapped: state.has(names.bootstrap) || state.has(names.bootstrapTime),
    isFinished: state.has(names.ready),
    isRestoring: state.read(names.restore, record(v.boolean()))?.input.value ?? false,
  };
}

/** They are kept apart from `Recorded`, so that no observation holds them. */
export interface Logins {
  readonly secrets?: MachineSecrets;
  readonly talosconfig?: string;
  readonly kubernetes?: Omit<KubernetesLogin, 'server'>;
}

export function loginsIn(state: State, { id }: Wanted): Logins {
  const names = clusterNames(id);
  // With `Secrets.fromAttributes` only the machine configs hold the secrets.
  const isConfig = (address: string) =>
    address.startsWith('data.talos_machine_configuration.') &&
    logicalId(address).startsWith(logicalId(names.node('').config));
  const holder = state.has(names.secrets) ? names.secrets : state.resources.map((each) => each.address).find(isConfig);
  const client = state.read(names.kubeconfig, Kubeconfig)?.kubernetes_client_configuration;
  return {
    secrets: state.read(holder ?? '', v.object({ machine_secrets: maybe(Values) }))?.machine_secrets,
    talosconfig: state.read(names.talosconfig, v.object({ talos_config: v.string() }))?.talos_config,
    kubernetes: client && { ca: client.ca_certificate, cert: client.client_certificate, key: client.client_key },
  };
}
