// What a configuration restarts without a reboot. The old process goes on answering for a while.
import { lifeOf } from './boot';
import { MachineConfig, readConfig, upgradedTo } from './machine-config';
import { register } from './node-objects';
import { isControlPlane, Node } from './state';
import { World } from './world';

type Process = 'apiServer' | 'kubelet';

/** Seconds until Kubernetes takes a silent kubelet's Node for not Ready. */
const NODE_GRACE = 50;

/** From the text, since a saved world's configurations may lack the field. */
const settingsOf = (config: MachineConfig | undefined, process: Process) => readConfig(config?.text ?? '')[process];

export const hasWrongFlag = ({ config }: Node, process: Process): boolean => settingsOf(config, process).wrongFlag;

async function restartApiServer(world: World, node: Node): Promise<void> {
  const { wait } = lifeOf(world, node);
  await wait('apiServerNotice');
  node.up.apiServer = false;
  world.record('api-server-down', node);
  await wait('apiServerStart');
  node.up.apiServer = !hasWrongFlag(node, 'apiServer');
  if (node.up.apiServer) world.record('api-server-up', node);
}

async function restartKubelet(world: World, node: Node): Promise<void> {
  const { wait } = lifeOf(world, node);
  const { up } = node;
  await wait('kubeletNotice');
  up.kubeletDown = true;
  world.record('kubelet-down', node);
  await wait('kubeletStart');
  if (hasWrongFlag(node, 'kubelet')) {
    await world.clock.sleep(NODE_GRACE);
    up.kubeletLost = up.kubeletDown;
    return;
  }
  Object.assign(up, { kubeletDown: false, kubeletLost: false });
  register(world, node);
  world.record('kubelet-up', node);
}

export function restartProcesses(world: World, node: Node, old: MachineConfig): void {
  const differs = (process: Process) => settingsOf(old, process).key !== settingsOf(node.config, process).key;
  // A node that is still booting starts both with the new settings.
  if (!node.up.kubelet) return;
  if (isControlPlane(node) && differs('apiServer')) world.background(restartApiServer(world, node));
  if (differs('kubelet')) world.background(restartKubelet(world, node));
}

/** One node's part of Talos's own upgrade of Kubernetes. */
export function moveKubernetes(world: World, node: Node, version: string): void {
  const { text = '', kubernetesVersion: from } = node.config ?? {};
  node.config = readConfig(upgradedTo(text, version));
  delete node.staged;
  register(world, node);
  world.record('kubernetes-upgraded', node, { from, to: node.config.kubernetesVersion });
}

/** Gives every node another CA for Kubernetes. Node cannot make a certificate, so Talos's own stands in. */
export function replaceKubernetesCa(world: World): void {
  for (const node of world.nodes) {
    const { text, kubernetesCa, talosCa } = node.config ?? {};
    if (text && kubernetesCa && talosCa) node.config = readConfig(text.replaceAll(kubernetesCa, talosCa));
  }
}
