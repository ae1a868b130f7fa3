// Kubernetes's Node objects. A kubelet makes its own, and nothing but `kubectl delete node` removes one.
import { isRecord } from '../plugin/values';
import { readConfig } from './machine-config';
import { kubeletAddresses } from './network';
import { hostnameOf, Node, NodeObject } from './state';
import { World } from './world';

/** A kubelet that starts reports its address and version. Only its first registration sets the taints. */
export function register(world: World, node: Node): void {
  const { kubernetesVersion: kubeletVersion, taints } = readConfig(node.config?.text ?? '');
  const objects = (world.state.nodeObjects ??= {});
  const name = hostnameOf(node);
  objects[name] = { taints, ...objects[name], address: kubeletAddresses(node)[0] ?? '', kubeletVersion };
  objects[name].systemUUID = node.uuid;
  objects[name].osImage = `Talos (${node.running?.version})`;
  if (objects[name].cordoned) node.cordonedBy = 'api';
}

export function nodeObjects(world: World): (NodeObject & { name: string; ready: boolean })[] {
  const ready = new Set(world.nodes.filter(({ up }) => up.ready).map(hostnameOf));
  return Object.entries(world.state.nodeObjects ?? {}).map(([name, object]) => ({
    ...object,
    name,
    ready: ready.has(name),
  }));
}

export function deleteNodeObject(world: World, name: string): void {
  if (!world.state.nodeObjects?.[name]) throw new Error(`nodes "${name}" not found`);
  delete world.state.nodeObjects[name];
}

/** `kubectl taint node NAME --overwrite` with these arguments. */
export function taintNode(world: World, name: string, edits: string[]): void {
  const object = world.state.nodeObjects?.[name];
  if (!object) throw new Error(`nodes "${name}" not found`);
  for (const edit of edits) {
    const [, key, value, effect, removes] = /^([^=:]+)(?:=([^:]*))?:(\w+)(-?)$/.exec(edit) ?? [];
    if (!key) throw new Error(`invalid taint spec: ${edit}`);
    const others = object.taints.filter((taint) => !isRecord(taint) || taint.key !== key || taint.effect !== effect);
    if (removes && others.length === object.taints.length) throw new Error(`taint "${key}:${effect}" not found`);
    object.taints = removes ? others : [...others, { key, ...(value && { value }), effect }];
  }
}

/** What the Proxmox CSI plugin has attached to the node's VM. */
function attachedVolumes(world: World, name: string) {
  const disks = Object.values(world.nodes.find((node) => hostnameOf(node) === name)?.disks ?? {});
  const volumesAttached = disks
    .filter(({ foreign }) => foreign)
    .map(({ id }) => ({ name: `kubernetes.io/csi/csi.proxmox.sinextra.dev^${id}`, devicePath: '' }));
  return volumesAttached.length > 0 && { volumesAttached };
}

/** The answer to `GET /api/v1/nodes`. */
export const nodeList = (world: World) => ({
  kind: 'NodeList',
  items: nodeObjects(world).map(
    ({ name, address, kubeletVersion, taints, ready, annotations, cordoned, systemUUID, osImage }) => ({
      metadata: { name, ...(annotations && { annotations }) },
      spec: {
        ...(taints.length > 0 && { taints }),
        ...((cordoned || world.nodes.some((node) => node.cordonedBy && hostnameOf(node) === name)) && {
          unschedulable: true,
        }),
      },
      status: {
        addresses: [{ type: 'InternalIP', address }],
        conditions: [
          { type: 'MemoryPressure', status: ready ? 'False' : 'Unknown' },
          { type: 'Ready', status: ready ? 'True' : 'Unknown' },
        ],
        nodeInfo: { kubeletVersion, systemUUID, osImage },
        ...attachedVolumes(world, name),
      },
    }),
  ),
});
