import { Testing, TerraformStack } from 'cdktf';
import { addCluster, CONTROL_PLANES } from './programs/cluster.cjs';

export interface Shape {
  /** Three of them are control planes. */
  nodes: number;
  maxUnavailable?: number;
  dhcp?: boolean;
  talosVersion?: string;
  /** YAML for every node. */
  patch?: string;
  /** Further props of the cluster. */
  props?: Body;
}

export type Body = Record<string, unknown>;
type Blocks = Record<string, Record<string, Body>>;
export type Stack = Body & { resource: Blocks; data: Blocks; locals: Body };

/** The cdk.tf.json that the library emits. */
export function libraryStack(shape: Shape): Stack {
  const stack = new TerraformStack(Testing.app(), 'bench');
  addCluster(stack, shape);
  stack.prepareStack();
  return JSON.parse(JSON.stringify(stack.toTerraform())) as Stack;
}

export const describe = ({ nodes, maxUnavailable = 1, dhcp }: Shape): string =>
  `${CONTROL_PLANES}+${nodes - CONTROL_PLANES} nodes, ${dhcp ? 'DHCP' : 'static'}, ${maxUnavailable} at once`;
