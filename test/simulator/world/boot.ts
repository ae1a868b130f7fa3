// A guest's way from power to Ready. Each step is skipped if it is done, so a forked world can pick up where it was.
import { diskSizes, selectDisk, systemDisk } from './disks';
import { Durations } from './durations';
import { canJoin, isMember, join } from './etcd';
import { awaitCluster, etcdObstacle, isInSync, raiseEtcdVersion } from './etcd-service';
import { fetchProblem, findFile, hasExtension, imageOf } from './images';
import { hasCni, requestCertificate, uncordon } from './kubernetes';
import { hasWrongFlag } from './live-edit';
import { readConfig } from './machine-config';
import { etcdAddresses, kubeletAddresses, readdress } from './network';
import { register } from './node-objects';
import { Image, isControlPlane, isSchedulable, Node } from './state';
import { hasAgent, isoOf } from './vm-body';
import { World } from './world';

/** Waits that never end once the guest has stopped, which gives it a new `up`. */
export function lifeOf(world: World, node: Node) {
  const { up } = node;
  const whileAlive = (wait: Promise<unknown>) => wait.then(() => node.up === up || new Promise(() => {}));
  return {
    wait: (what: keyof Durations) => whileAlive(world.wait(what)),
    until: (test: () => unknown) => whileAlive(world.clock.until(() => node.up !== up || test())),
  };
}

/** Ends everything that runs in the guest, at once. */
export function halt(node: Node): void {
  node.up = {};
  delete node.running;
}

/** The first image in the boot order, or the reason why Talos does not start. */
function bootImage(world: World, node: Node): Image | string {
  const { hardware, body } = node;
  const drive = body.cdrom?.[0]?.interface ?? 'ide3';
  const iso = findFile(world, isoOf(body) ?? '', node.host)?.image;
  const order = hardware?.boot_order?.length ? hardware.boot_order : [...Object.keys(node.disks), drive];
  const device = order.find((each) => (each === drive ? iso : node.disks[each]?.image));
  if (device === drive && systemDisk(node)) return 'the ISO halts, since Talos is already on a disk';
  const image = device === drive ? iso : node.disks[device ?? '']?.image;
  if (image?.secureBoot && hardware?.bios !== 'ovmf') return 'a Secure Boot image needs UEFI';
  return image ?? 'no bootable device';
}

/** Boot waits for every extension service. */
export function waitingExtension(world: World, node: Node): string | undefined {
  const has = (name: string) => hasExtension(world, node.running, name);
  if (has('qemu-guest-agent') && node.kind === 'vm' && !hasAgent(node.hardware)) return 'qemu-guest-agent';
  return has('tailscale') && !node.config?.extensionServices.includes('tailscale') ? 'tailscale' : undefined;
}

async function startEtcd(world: World, node: Node): Promise<void> {
  const { wait, until } = lifeOf(world, node);
  const mayStart = () => etcdAddresses(node).length && (node.memberId ? isMember(world, node) : canJoin(world, node));
  await until(() => !etcdObstacle(world, node));
  await awaitCluster(world, node, until, mayStart);
  await wait('etcd');
  await until(mayStart);
  if (!node.memberId) join(world, node);
  node.up.etcd = true;
  raiseEtcdVersion(world);
  readdress(world, node);
  world.record('etcd-up', node);
}

/** Brings a configured node into service. */
export async function start(world: World, node: Node): Promise<void> {
  const { wait, until } = lifeOf(world, node);
  const { up } = node;
  const planes = () =>
    world.nodes.filter((each) => isControlPlane(each) && each.config?.talosCa === node.config?.talosCa);
  if (!up.api) {
    await wait('api');
    await until(() => !node.config?.needsTpm || node.hardware?.tpm_state?.length);
    // A worker gets its API certificate from a control plane.
    await until(() => isControlPlane(node) || planes().some((each) => each.up.api));
    up.api = true;
    world.record('api-up', node);
  }
  if (!up.cri) {
    await until(() => !world.state.faults.failServices?.includes(node.name));
    await wait('services');
    node.bootKey = readConfig(node.config?.text ?? '').bootKey;
    up.cri = true;
  }
  if (isControlPlane(node) && !up.booted) {
    if (!up.etcd) await startEtcd(world, node);
    await until(() => world.hasQuorum());
  }
  await until(() => up.kubelet || isInSync(world, node));
  await until(() => kubeletAddresses(node).length && (up.kubelet || !hasWrongFlag(node, 'kubelet')));
  const finishBoot = () => ((up.booted = true), world.record('booted', node));
  if (!up.booted) world.background(until(() => !waitingExtension(world, node)).then(finishBoot));
  if (!up.kubelet) {
    await until(() => world.hasQuorum());
    await wait('ready');
    const serve = () => (up.apiServer = isControlPlane(node) && !hasWrongFlag(node, 'apiServer'));
    await until(() => serve() || planes().some((each) => each.up.apiServer));
    if (up.apiServer) world.record('api-server-up', node);
    up.kubelet = true;
  }
  register(world, node);
  requestCertificate(world, node);
  const isReady = () => hasCni(world) && !up.kubeletLost;
  for (;;) {
    await until(() => isReady() !== Boolean(up.ready));
    up.ready = isReady();
    if (up.ready) world.record('ready', node);
    if (node.cordonedBy === 'talos') uncordon(world, node);
  }
}

export async function boot(world: World, node: Node): Promise<void> {
  halt(node);
  node.hung = Boolean(node.broken || world.state.faults.failBoot?.includes(node.name));
  await lifeOf(world, node).wait('kernel');
  const image = node.hung ? 'it hangs' : bootImage(world, node);
  if (typeof image === 'string') return world.record('boot-failed', node, { reason: image });
  if (node.staged) node.config = node.staged;
  delete node.staged;
  Object.assign(node, { running: image, seenDisks: diskSizes(node), boots: (node.boots ?? 0) + 1 });
  readdress(world, node);
  node.up.agent = hasAgent(node.hardware) && hasExtension(world, image, 'qemu-guest-agent') !== false;
  if (node.config) return start(world, node);
  node.up.api = true;
  world.record('maintenance', node);
}

/** Stops the guest in good order, without a drain. False if something else stopped it meanwhile. */
export async function stopServices(world: World, node: Node): Promise<boolean> {
  const undrained = isSchedulable(node);
  const up = (node.up = { etcd: node.up.etcd });
  world.record('stopping', node, { undrained });
  await world.wait('stopPods');
  if (node.up !== up) return false;
  halt(node);
  return true;
}

/** A reboot from inside the guest. QEMU lives on, so pending settings stay pending. */
export async function reboot(world: World, node: Node, reason: string): Promise<void> {
  const undrained = isSchedulable(node);
  if (!(await stopServices(world, node))) return;
  world.record('reboot', node, { reason, undrained });
  world.background(boot(world, node));
}

/** Installs from the ISO. After a failure the node is back in maintenance mode, and has no configuration. */
export async function install(world: World, node: Node): Promise<void> {
  const { installImage = '', installDisk = '' } = node.config ?? {};
  await lifeOf(world, node).wait('install');
  const volume = node.disks[selectDisk(node, installDisk) ?? ''];
  const problem = world.state.faults.failInstall?.includes(node.name) ? 'injected' : fetchProblem(world, installImage);
  if (problem || !volume) {
    delete node.config;
    world.record('install-failed', node, { reason: problem ?? `no disk matches ${installDisk}` });
  } else {
    volume.image = imageOf(installImage, node.running);
    world.record('installed', node, { name: installImage });
  }
  await boot(world, node);
}
