// The commands that change a node: its power, its Talos, its configuration and its Kubernetes.
import { readFileSync } from 'node:fs';
import { Failure, seconds } from '../plugin/values';
import { planKubernetesUpgrade, upgradeKubernetes } from '../providers/talos-cluster';
import { lifeOf, reboot } from '../world/boot';
import { imageOf, minorOf } from '../world/images';
import { drain, uncordon } from '../world/kubernetes';
import { readConfig } from '../world/machine-config';
import { register } from '../world/node-objects';
import { HA_SECONDS, powerDown } from '../world/proxmox-api';
import { powerOn } from '../world/power';
import { isControlPlane, Node } from '../world/state';
import { applyConfig, connect, installUpgrade, refusal, reset } from '../world/talos-api';
import { World } from '../world/world';
import { Call, clientVersion, Command, isOn, RpcFailure, table } from './call';

const talosMinor = (node: Node) => minorOf(node.running?.version ?? '');

/** The node does the work whether or not talosctl waits, which it does by default and for 30 minutes. */
function track({ world, flags }: Call, work: Promise<unknown>, isDone = () => true): void | Promise<void> {
  if (!isOn(flags.wait, true)) return world.background(work.catch(ignoreFailure));
  const done = work.then(() => world.clock.until(isDone)).then(() => {});
  return world.clock.within(seconds(flags.timeout, 1800), 'context deadline exceeded', done);
}

function ignoreFailure(error: unknown): void {
  if (!(error instanceof Failure)) throw error;
}

/** talosctl waits for a new boot and a ready machine, at the address that it was given. */
function isBack({ world, node, target }: Call): () => boolean {
  const { boots } = node;
  return () => node.boots !== boots && connect(world, target) === node && Boolean(node.up.booted && node.up.ready);
}

/** From 1.13 the client drains. It fetches its kubeconfig from the endpoint, and a failed drain leaves the cordon. */
async function drainAndReboot(call: Call, reason: string): Promise<void> {
  const { world, node, target } = call;
  const endpoint = world.at(target.endpoints?.[0] ?? '');
  if (endpoint && !isControlPlane(endpoint))
    throw new RpcFailure('Unimplemented', 'kubeconfig is only available on control plane nodes');
  await drain(world, node, 'provider');
  await track({ ...call, flags: { ...call.flags, wait: 'true' } }, reboot(world, node, reason), isBack(call));
  uncordon(world, node);
}

/** Up to 1.12 the node checks etcd, drains and reboots by itself. A newer client falls back to that, whatever its flags. */
function legacyUpgrade(call: Call, image: string) {
  const { world, node, flags } = call;
  const members = world.state.members.length;
  if (isControlPlane(node) && !isOn(flags.force) && (members === 2 || world.liveMembers().length < members)) {
    throw new RpcFailure('Unknown', 'error validating etcd for upgrade: etcd could lose its quorum');
  }
  const work = async () => {
    await installUpgrade(world, node, image);
    if (node.up.kubelet && world.hasQuorum()) await drain(world, node, 'talos');
    await reboot(world, node, 'upgrade');
  };
  return track(call, work(), isBack(call));
}

const upgrade: Command = async (call) => {
  const { world, node, target, flags, note } = call;
  const { image = `ghcr.io/siderolabs/installer:${clientVersion(world)}` } = flags;
  const details = { from: node.running?.version ?? '', to: imageOf(image).version, name: image };
  const isNewClient = minorOf(clientVersion(world)) >= 13;
  world.record('upgrade-start', node, details);
  if (isNewClient && talosMinor(node) >= 13) {
    await installUpgrade(world, node, image);
    note(`${target.node}: upgrade completed`);
    if (!isOn(flags['no-reboot'])) {
      await (isOn(flags.drain, true)
        ? drainAndReboot(call, 'upgrade')
        : track(call, reboot(world, node, 'upgrade'), isBack(call)));
    }
  } else {
    if (isNewClient) note('New upgrade API is not available, falling back to legacy');
    await legacyUpgrade(call, image);
  }
  world.record('upgrade-end', node, details);
};

const applyConfiguration: Command = async ({ world, node, target, flags, note }) => {
  const { mode = 'auto', file = '' } = flags;
  if (!['auto', 'no-reboot', 'staged'].includes(mode)) throw new Error(`the simulator does not know the mode ${mode}`);
  const config = readConfig(readFileSync(file, 'utf8'));
  const needsReboot = node.config && node.config.rebootKey !== config.rebootKey && talosMinor(node) < 14;
  const tooEarly = needsReboot && mode === 'no-reboot' && "this config change can't be applied in immediate mode";
  const reason = (await refusal(world, node, config)) ?? tooEarly;
  if (reason)
    throw new Failure(`error applying new configuration: ${new RpcFailure('InvalidArgument', reason).message}`);
  const summary =
    mode === 'staged'
      ? 'Staged configuration to be applied after the next reboot'
      : `Applied configuration ${needsReboot ? 'with' : 'without'} a reboot`;
  if (isOn(flags['dry-run'])) {
    // The real diff is a unified one. Like it, this one shows secrets.
    const [before, after] = [node.config?.text ?? '', config.text].map((text) => text.split('\n')) as [
      string[],
      string[],
    ];
    const only = (sign: string, a: string[], b: string[]) =>
      a.filter((line) => !b.includes(line)).map((line) => sign + line);
    const diff = [...only('-', before, after), ...only('+', after, before)].join('\n') || 'No changes.';
    return note(`Dry run summary:\n${summary} (skipped in dry-run).\nConfig diff:\n\n${diff}`);
  }
  if (mode === 'staged') node.staged = config;
  else await applyConfig(world, target, config.text);
  note(summary);
};

/** HA starts a VM again whose guest has shut itself down. */
export async function shutDownGuest(world: World, node: Node, force: boolean): Promise<void> {
  await powerDown(world, node, !force);
  if (!world.state.faults.highlyAvailable?.includes(node.name)) return;
  world.background(world.clock.sleep(HA_SECONDS).then(() => node.hardware ?? powerOn(world, node)));
}

export async function restartKubelet(world: World, node: Node): Promise<void> {
  node.up.kubeletDown = true;
  world.record('kubelet-down', node);
  await lifeOf(world, node).wait('kubeletStart');
  node.up.kubeletDown = Boolean(node.up.kubeletLost);
  if (node.up.kubeletDown || !node.up.kubelet) return;
  if (world.hasQuorum()) register(world, node);
  world.record('kubelet-up', node);
}

export const LIFECYCLE_COMMANDS: Record<string, Command> = {
  reboot: (call) =>
    isOn(call.flags.drain)
      ? drainAndReboot(call, 'talosctl')
      : track(call, reboot(call.world, call.node, 'talosctl'), isBack(call)),

  shutdown: (call) => track(call, shutDownGuest(call.world, call.node, isOn(call.flags.force))),

  reset(call) {
    const { world, node, flags } = call;
    const work = reset(world, node, { graceful: isOn(flags.graceful, true), reboot: isOn(flags.reboot) });
    if (flags['system-labels-to-wipe']) return track(call, work);
    // By default Talos wipes the whole system disk, its own installation too.
    return track(
      call,
      work.then(() => Object.values(node.disks).forEach((disk) => delete disk.image)),
    );
  },

  'service kubelet restart'({ world, node, target }) {
    world.background(restartKubelet(world, node));
    return table([
      ['NODE', 'RESPONSE'],
      [target.node, 'Service "kubelet" restarted'],
    ]);
  },

  upgrade,
  'apply-config': applyConfiguration,

  async 'upgrade-k8s'({ world, target, flags }) {
    if (!flags.to) throw new Error('the simulator does not know the default version of upgrade-k8s');
    const version = `v${flags.to.replace(/^v/, '')}`;
    const nodes = await planKubernetesUpgrade(world, target, version);
    const [lowest = ''] = nodes
      .filter(isControlPlane)
      .map(({ config }) => config?.kubernetesVersion.slice(1) ?? '')
      .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
    if (!isOn(flags['dry-run'])) await upgradeKubernetes(world, target, version, Infinity);
    return `automatically detected the lowest Kubernetes version ${lowest}\n`;
  },
};
