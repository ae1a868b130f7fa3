import { Lazy, TerraformOutput, TerraformStack } from 'cdktf';
import { ResolvedCluster, ResolvedNode } from '../../spec/resolve';
import { byName } from '../graph/context';
import { References } from '../references';
import { interpolate } from '../syntax';

/** Right under the stack, so that `cdktf output` and `terraform output` show the same names. */
export function createOutputs(stack: TerraformStack, references: References, resolved: () => ResolvedCluster): void {
  const { names, locals } = references;
  const ofNodes = (value: (node: ResolvedNode) => string) =>
    Lazy.anyValue({ produce: () => byName(resolved().nodes, value) });
  const output = (name: string, description: string, value: unknown, sensitive?: true) =>
    new TerraformOutput(stack, names.part(name), { description, value, sensitive, staticId: true });

  output('cluster_name', 'The name of the cluster', interpolate(locals.name));
  output('controlplane_ip_addresses', 'The address of each control plane', interpolate(locals.controlPlanes));
  output(
    'node_ip_addresses',
    'The address of each node',
    ofNodes((node) => references.address(node)),
  );
  output('kubeconfig', "The admin's kubeconfig", interpolate(locals.kubeconfig), true);
  output('talosconfig', "The admin's talosconfig", interpolate(`${names.talosconfig}.talos_config`), true);
  const config = ({ name }: ResolvedNode) => interpolate(`${names.node(name).config}.machine_configuration`);
  output('machine_configurations', 'The machine config of each node', ofNodes(config), true);
}
