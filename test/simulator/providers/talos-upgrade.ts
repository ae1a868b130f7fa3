// How talos_machine moves a node to another image.
import { Failure } from '../plugin/values';
import { reboot } from '../world/boot';
import { imageOf, minorOf } from '../world/images';
import { apiProblem, drain, uncordon } from '../world/kubernetes';
import { isControlPlane, Node } from '../world/state';
import { installUpgrade, reach, Target, unconfigured } from '../world/talos-api';
import { World } from '../world/world';
import { readKubeconfig } from './talos-kubeconfig';

interface Options {
  /** Without it the provider does not drain. */
  kubeconfig?: string;
  /** What ends the reboot: Ready in an update, and the container runtime in a creation. */
  awaited: 'cri' | 'ready';
}

export function needsUpgrade({ running }: Node, reference: string): boolean {
  const { version, schematic } = imageOf(reference);
  return (
    reference.includes('@') || version !== running?.version || Boolean(schematic && schematic !== running.schematic)
  );
}

/** Up to Talos 1.12 the node does it all, and the provider returns as soon as it answers again. */
async function legacyUpgrade(world: World, node: Node, target: Target, image: string): Promise<void> {
  const members = world.state.members.length;
  if (isControlPlane(node) && (members === 2 || world.liveMembers().length < members)) {
    throw new Failure(`${node.name} refuses the upgrade: etcd could lose its quorum`);
  }
  await installUpgrade(world, node, image);
  if (node.up.kubelet && world.hasQuorum()) await drain(world, node, 'talos');
  await reboot(world, node, 'upgrade');
  await reach(world, target, 3600);
}

async function managedUpgrade(world: World, node: Node, image: string, { kubeconfig, awaited }: Options) {
  const { clock } = world;
  await installUpgrade(world, node, image);
  const api = kubeconfig === undefined ? undefined : readKubeconfig(kubeconfig);
  const problem = () => api && apiProblem(world, api.server, api.ca);
  if (problem()) throw new Failure(`draining ${node.name}: ${problem()}`);
  // A failed drain returns before the uncordon is set up.
  if (api) await drain(world, node, 'provider');
  await reboot(world, node, 'upgrade');
  try {
    if (world.state.faults.stallReboot?.includes(node.name)) {
      await clock.until(() => false, 900, 'waiting for node after reboot: context deadline exceeded');
    }
    const isBack = () => (awaited === 'cri' ? node.up.cri : node.up.booted && node.up.ready);
    await clock.until(isBack, 900, `${node.name} is not ready after its upgrade`);
  } finally {
    if (api) {
      const why = () => `${node.name} is not ready after its upgrade, and stays cordoned ${problem() ?? ''}`.trim();
      await clock.until(() => node.up.ready && !problem(), 300, why);
      uncordon(world, node);
    }
  }
}

export async function upgrade(world: World, target: Target, image: string, options: Options): Promise<void> {
  const node = await reach(world, target, 0, unconfigured);
  const details = { from: node.running?.version ?? '', to: imageOf(image).version, name: image };
  world.record('upgrade-start', node, details);
  if (minorOf(details.from) < 13) await legacyUpgrade(world, node, target, image);
  else await managedUpgrade(world, node, image, options);
  world.record('upgrade-end', node, details);
}
