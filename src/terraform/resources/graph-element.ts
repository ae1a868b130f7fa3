import { TerraformElement, Token } from 'cdktf';
import { Construct } from 'constructs';
import { ResolvedCluster, ResolvedNode } from '../../spec/resolve';
import { ClusterSummary, METADATA_KEY, NodeSummary } from '../../contract/metadata';
import { Problem, problemText } from '../../util/problem';
import { Attributes } from '../syntax';
import { Rendered } from './cluster';

export const NO_HCL: Problem = {
  code: 'hcl-unsupported',
  path: 'cdktf synth',
  value: '--hcl',
  reason: 'corrupts backslashes and multi-line text, and with them machine configs',
  fix: 'synthesize JSON, which is the default',
};

const known = <T>(value: T): T | undefined => (Token.isUnresolved(value) ? undefined : value);

const knownByHost = (values: Record<string, string>) =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => known(value)));

const downloadOf = ({ boot }: ResolvedNode['image']): NodeSummary['download'] =>
  boot.kind === 'factory' && boot.downloadHost !== undefined
    ? { host: known(boot.downloadHost), datastore: known(boot.datastore), disk: boot.disk }
    : undefined;

const summaryOf = (node: ResolvedNode): NodeSummary => ({
  name: node.name,
  role: node.role,
  group: node.group,
  host: node.firstHost,
  hosts: node.hosts,
  bridges: knownByHost(node.bridges),
  datastores: knownByHost(node.datastores),
  address: known(node.address?.value),
  ipv6Address: known(node.ipv6Address?.value),
  macAddress: node.macAddress.value,
  vmId: node.vmId.value,
  cpuCores: known(node.cpuCores),
  memoryMiB: known(node.memoryMiB),
  diskGiB: node.disks.reduce((sum, { sizeGiB }) => sum + sizeGiB, 0),
  talosVersion: node.image.talosVersion.value,
  bootFile: node.image.boot.kind === 'file' ? known(node.image.boot.fileId) : undefined,
  download: downloadOf(node.image),
});

/** Emits every block of a cluster that is no construct of its own. */
export class GraphElement extends TerraformElement {
  public constructor(
    scope: Construct,
    private readonly resolved: () => ResolvedCluster,
    private readonly rendered: Rendered,
  ) {
    super(scope, 'graph');
  }

  public override toTerraform(): Attributes {
    return this.rendered().toJson();
  }

  public override toHclTerraform(): never {
    throw new Error(problemText(NO_HCL));
  }

  public override toMetadata(): Attributes {
    const { blueprint, nodes } = this.resolved();
    const summary: ClusterSummary = { prefix: blueprint.cluster.prefix, nodes: nodes.map(summaryOf) };
    return { [METADATA_KEY]: { [blueprint.cluster.id]: summary } };
  }
}
