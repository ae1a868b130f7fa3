// What a node does when it is called on port 50000.
import { Failure } from '../plugin/values';
import { validateConfig } from '../talosctl/config';
import { boot, install, reboot, start, stopServices } from './boot';
import { systemDisk } from './disks';
import { isMember, leave } from './etcd';
import { fetchProblem, imageOf, minorOf, runsKubernetes } from './images';
import { drain, nodesBehind, requestCertificate } from './kubernetes';
import { restartProcesses } from './live-edit';
import { MachineConfig, readConfig } from './machine-config';
import { bare, readdress } from './network';
import { powerOff } from './power';
import { isControlPlane, Node } from './state';
import { World } from './world';

export interface Target {
  node: string;
  /** The machines that pass the call on. Default: the node itself. */
  endpoints?: string[];
  /** Base64 of the Talos CA that the caller's certificate is from. */
  ca: string;
  /** The simulated second from which that certificate is valid. Without it, it is the certificate in the state. */
  validFrom?: number;
}

/** The node that answers, or the reason why none does. Maintenance mode takes any caller, and passes nothing on. */
export function connect(world: World, { node: address, endpoints = [address], ca, validFrom }: Target): Node | string {
  const entries = endpoints.flatMap((each) => nodesBehind(world, bare(each))).filter(({ up }) => up.api);
  const node = world.at(bare(address));
  const [first] = entries;
  if (!first) return `${endpoints.join(', ')} is unreachable`;
  const trusting = entries.filter(({ config }) => config?.talosCa === ca);
  if (!trusting.length)
    return first.config ? `${endpoints.join(', ')}: certificate signed by unknown authority` : first;
  const isValid = validFrom === undefined ? !world.state.faults.expired : validFrom <= world.clock.now;
  if (!isValid) return `${endpoints.join(', ')}: remote error: tls: expired certificate`;
  if (!trusting.some((entry) => entry === node || isControlPlane(entry))) return 'a worker passes no calls on';
  return node?.up.api && node.config?.talosCa === ca ? node : `${address} is unreachable`;
}

/** Retries until the node answers and `problemOf` finds nothing. */
export function reach(world: World, target: Target, seconds: number, problemOf?: (node: Node) => string | false) {
  const attempt = () => {
    const node = connect(world, target);
    return typeof node === 'string' ? node : problemOf?.(node) || node;
  };
  const succeeded = () => [attempt()].find((result) => typeof result !== 'string');
  return world.clock.until<Node>(succeeded, seconds, () => String(attempt()));
}

export const unconfigured = (node: Node): string | false => !node.config && `${node.name} is in maintenance mode`;
export const notRunning = (node: Node): string | false =>
  unconfigured(node) || (!node.up.cri && `${node.name} is booting`);

export async function refusal(world: World, node: Node, config: MachineConfig): Promise<string | undefined> {
  const { version = '', platform } = node.running ?? {};
  if (config.kubernetesVersion && !runsKubernetes(version, config.kubernetesVersion)) {
    return `Kubernetes ${config.kubernetesVersion} is not supported by Talos ${version}`;
  }
  const contract = config.uncheckedContract;
  if (contract)
    return minorOf(contract) > minorOf(version) ? `Talos ${version} lacks the kinds of ${contract}` : undefined;
  return world.clock.during(validateConfig(config.text, platform === 'metal' ? 'metal' : 'cloud'));
}

/** Returns as soon as the node has taken the configuration, before any install or reboot. */
export async function applyConfig(world: World, target: Target, text: string, mode = 'auto'): Promise<void> {
  const config = readConfig(text);
  await world.wait('call');
  const node = await reach(world, target, 600);
  const old = node.config;
  delete node.staged;
  if (old?.text === text && mode !== 'reboot') return;
  const needsReboot = old && old.rebootKey !== config.rebootKey && minorOf(node.running?.version ?? '') < 14;
  const reason = needsReboot && mode === 'no_reboot' ? 'the change needs a reboot' : await refusal(world, node, config);
  if (reason) {
    world.record('config-refused', node, { reason });
    throw new Failure(`${node.name} refuses its configuration: InvalidArgument: ${reason}`);
  }
  node.config = config;
  if (!old) node.up.api = false;
  world.record('config-applied', node, { first: !old });
  if (old && old.kubernetesVersion !== config.kubernetesVersion) {
    world.record('kubernetes-by-config', node, { from: old.kubernetesVersion, to: config.kubernetesVersion });
  }
  readdress(world, node);
  if (!old) world.background(systemDisk(node) ? start(world, node) : install(world, node));
  else if (needsReboot || mode === 'reboot') world.background(reboot(world, node, 'config'));
  else {
    restartProcesses(world, node, old);
    requestCertificate(world, node);
  }
}

/** Writes another Talos to the system disk. It runs from the next boot. */
export async function installUpgrade(world: World, node: Node, reference: string): Promise<void> {
  const { running, config, up } = node;
  const image = imageOf(reference, running);
  const step = minorOf(image.version) - minorOf(running?.version ?? '');
  const volume = node.disks[systemDisk(node) ?? ''];
  await world.wait('pull');
  const problem = fetchProblem(world, reference);
  if (problem) throw new Failure(`pulling installer image: ${problem}`);
  if (!volume || node.up !== up) throw new Failure(`${node.name} went away during its upgrade`);
  if (!(step >= -1 && step <= 2))
    throw new Failure(`Talos ${running?.version} cannot be upgraded to "${image.version}"`);
  if (!runsKubernetes(image.version, config?.kubernetesVersion ?? '')) {
    throw new Failure(`Kubernetes ${config?.kubernetesVersion} is not supported by Talos ${image.version}`);
  }
  volume.image = image;
}

/** Wipes the configuration and all data, and keeps the OS. */
export async function reset(world: World, node: Node, options: { graceful: boolean; reboot: boolean }): Promise<void> {
  if (options.graceful && node.up.kubelet && world.hasQuorum()) await drain(world, node, 'talos');
  if (options.graceful && isMember(world, node)) await leave(world, node);
  if (!(await stopServices(world, node))) return;
  for (const key of ['config', 'staged', 'memberId', 'cordonedBy', 'certificate'] as const) delete node[key];
  world.record('reset', node);
  await world.wait('wipe');
  if (options.reboot) world.background(boot(world, node));
  else powerOff(world, node);
}
