// What Kubernetes does on the nodes: its API, pods, drains and kubelet certificates.
import { Failure } from '../plugin/values';
import { hostOf } from './network';
import { isDrained, isHeld } from './pods';
import { hostnameOf, isControlPlane, isSchedulable, Node } from './state';
import { World } from './world';

/** Seconds before an unapproved certificate request becomes a diagnostic. */
const REQUEST_PATIENCE = 30;
/** Talos gives a cordon 60 s and a drain 300 s, and then goes on regardless. The provider gives up after 300 s. */
const DRAIN_LIMITS = { talos: 360, provider: 300 };

const runsChart = (world: World, chart: RegExp) =>
  Boolean(world.options.real?.includes('helm')) || world.state.releases.some((release) => chart.test(release.chart));

export const hasCni = (world: World): boolean =>
  world.state.flannel || world.state.otherCni === true || runsChart(world, /(^|\/)cilium(-[\d.]+\.tgz)?$/);

export const runsPods = (world: World): boolean =>
  world.state.nodes.some(isSchedulable) && hasCni(world) && world.hasQuorum();

/** The nodes that may answer at an address: its holder, those that share it as a VIP, or those behind a balancer. */
export function nodesBehind(world: World, address: string): Node[] {
  const holder = world.at(address);
  if (holder) return [holder];
  if (world.state.usedAddresses.includes(address)) return [];
  const planes = world.nodes.filter(isControlPlane);
  const sharing = planes.filter(({ config }) => config?.vips.includes(address));
  // A VIP is held by election in etcd.
  if (sharing.length) return world.hasQuorum() ? sharing.filter(({ up }) => up.etcd) : [];
  return planes.filter(({ config }) => hostOf(config?.endpoint ?? '') === address);
}

/** Why the Kubernetes API does not answer at `url`, if so. `ca` is PEM; without it the server is not verified. */
export function apiProblem(world: World, url: string, ca?: string | null): string | undefined {
  const server = world.hasQuorum() && nodesBehind(world, hostOf(url)).find(({ up }) => up.apiServer);
  if (!server) return `${url}: connection refused`;
  const trusted = [atob(server.config?.kubernetesCa ?? ''), world.options.kubernetesCredentials?.caCertificate];
  return typeof ca !== 'string' || trusted.includes(ca) ? undefined : `${url}: certificate signed by unknown authority`;
}

export async function drain(world: World, node: Node, by: 'talos' | 'provider'): Promise<void> {
  node.cordonedBy ??= by;
  world.record('drain-start', node);
  const { clock, durations } = world;
  const deadline = clock.now + DRAIN_LIMITS[by];
  await clock.until(() => !isHeld(world, node), DRAIN_LIMITS[by]).catch(() => {});
  const takes = isDrained(world, node) ? 0 : durations[isControlPlane(node) ? 'drainControlPlane' : 'drain'];
  const failed = clock.now + takes > deadline || clock.now === deadline;
  await clock.sleep(Math.min(takes, deadline - clock.now));
  world.record(failed ? 'drain-failed' : 'drain-end', node);
  if (failed && by === 'provider') throw new Failure(`draining ${node.name}: its pods were not evicted within 5m`);
}

export function uncordon(world: World, node: Node): void {
  const object = world.state.nodeObjects?.[hostnameOf(node)];
  delete object?.cordoned;
  delete object?.evicted;
  if (!node.cordonedBy) return;
  delete node.cordonedBy;
  world.record('uncordon', node);
}

/** A registered kubelet asks for a serving certificate if it is set to, and keeps it once it is approved. */
export function requestCertificate(world: World, node: Node): void {
  if (!node.up.kubelet || !node.config?.rotatesCertificate || node.certificate === 'approved') return;
  node.certificate ??= 'requested';
  const lapse = () => node.certificate === 'requested' && (node.certificate = 'overdue');
  const approve = () => node.certificate && (node.certificate = 'approved');
  world.background(world.clock.sleep(REQUEST_PATIENCE).then(lapse));
  world.background(world.clock.until(() => runsChart(world, /csr-approver/) && runsPods(world)).then(approve));
}
