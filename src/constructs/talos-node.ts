import { ITerraformDependable, TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { NodeRole } from '../model/enums';
import { mergedPatches } from '../patches/merge';
import { isSchedulable, patchesFor } from '../spec/blueprint';
import { hostnameFor, ResolvedNode } from '../spec/resolve';
import { NodeMachine } from '../terraform/resources/cluster';
import { NodeVm } from '../terraform/resources/vm';
import { MachineConfig } from './machine-config';
import { ClusterState, dependency } from './private/cluster-state';
import type { TalosCluster } from './talos-cluster';

/** One node: its VM, and the Talos machine in it. Groups make these. */
export class TalosNode extends Construct {
  /** @internal */
  public static _create(scope: Construct, cluster: TalosCluster, spec: ResolvedNode): TalosNode {
    return new TalosNode(scope, cluster, spec);
  }

  /** The node's identity in the Terraform state, and its VM's name unless it has a `vmName`. */
  public readonly name: string;
  /** What it does. */
  public readonly role: NodeRole;
  /** The ID of its group. */
  public readonly groupId: string;
  /** The Proxmox host. It is a token unless only one host can be. */
  public readonly host: string;
  /** The host on which a new VM is made. Always known at synth. */
  public readonly firstHost: string;
  /** Where the node is reached: its IPv4 address, or its IPv6 address if it has no other. A token under DHCP. */
  public readonly address: string;
  /** Its static IPv6 address, if any. */
  public readonly ipv6Address?: string;
  /** The addresses of further NICs, by their key in `extraNics`. */
  public readonly nicAddresses: Record<string, string>;
  /** The known networks of its first NIC. */
  public readonly networkCidrs: string[];
  /** The MAC of its first NIC, in lower case. Always known at synth. */
  public readonly macAddress: string;
  /** The Proxmox VM ID. Always known at synth. */
  public readonly vmId: number;
  /** Its memory. */
  public readonly memoryMiB: number;
  /** Its CPU cores, for each socket. */
  public readonly cpuCores: number;
  /** The size of its system disk. */
  public readonly diskSizeGiB: number;
  /** Its Kubernetes labels, from the props of the cluster, the group and the node. */
  public readonly labels: Record<string, string>;
  /** Its Kubernetes taints, from the same. */
  public readonly taints: Record<string, string>;
  /** Its machine config. */
  public readonly config: MachineConfig;
  /** The `proxmox_virtual_environment_vm`. Use `addOverride` for what no prop covers. */
  public readonly vm: TerraformResource;
  /** The `talos_machine`. Use `addOverride` for what no prop covers. */
  public readonly machine: TerraformResource;

  private readonly state: ClusterState;
  private readonly spec: ResolvedNode;

  private constructor(scope: Construct, cluster: TalosCluster, spec: ResolvedNode) {
    super(scope, spec.name);
    this.state = cluster._state;
    this.spec = spec;
    const { references, providers, rendered, blueprint } = this.state;
    const { names } = references;
    this.name = spec.name;
    this.role = spec.role;
    this.groupId = spec.group;
    this.host = references.host(spec);
    this.firstHost = spec.firstHost;
    this.address = references.address(spec);
    this.ipv6Address = spec.ipv6Address?.value;
    this.nicAddresses = Object.fromEntries(
      spec.extraNics.flatMap(({ name, address }) => (address ? [[name, address.value]] : [])),
    );
    this.networkCidrs = [spec.cidr, spec.ipv6Cidr].filter((cidr) => cidr !== undefined);
    this.macAddress = spec.macAddress.value;
    this.vmId = spec.vmId.value;
    this.memoryMiB = spec.memoryMiB;
    this.cpuCores = spec.cpuCores;
    this.diskSizeGiB = spec.disks[0]?.sizeGiB ?? 0;
    this.labels = { ...spec.labels };
    this.taints = { ...spec.taints };
    this.config = new MachineConfig(this, 'config', { cluster, role: spec.role, _node: spec });
    this.vm = new NodeVm(this, 'vm', {
      cluster: blueprint.cluster,
      node: spec,
      image: spec.image,
      references,
      provider: providers.proxmox,
      rendered,
    });
    this.machine = new NodeMachine(this, 'machine', {
      address: names.node(spec.name).machine,
      nodeAddress: this.address,
      provider: providers.talos,
      rendered,
    });
  }

  /** Its name in Talos and Kubernetes, after the patches so far. */
  public get hostname(): string {
    return hostnameFor(this.state.blueprint, this.spec);
  }

  /**
   * Your patches and the add-ons' so far, as Talos merges them, for tests. `machine` and `cluster` are at the top, and
   * each other document is under its kind, or `<kind>/<name>`.
   */
  public get mergedPatches(): Record<string, unknown> {
    return mergedPatches(patchesFor(this.state.blueprint, this.spec).flatMap(({ value }) => value.changes));
  }

  /** Whether it takes pods without tolerations, given the groups so far. */
  public get schedulable(): boolean {
    return isSchedulable(this.state.blueprint, this.spec);
  }

  /** Holds the VM back until something exists, such as the DHCP reservation for its MAC. */
  public startAfter(dependable: ITerraformDependable): void {
    this.state.waitFor({ vm: this.name }, dependency('startAfter', dependable));
  }
}
