import { KUBERNETES_IMAGES, LINK_KINDS } from '../../talos/successors';
import { at, isSet, itemsOf, Mapping } from '../../util/data';
import { Blamed, lastSetter, Merged } from '../blame';
import { Change, deleteOf } from '../changes';
import { Finding, MAIN, pathText } from '../finding';
import { mainOf } from '../merge';
import { ParsedPatch } from '../parsed-patch';

/** A setting that the rest of the stack relies on. */
interface Watch {
  readonly kind: string;
  readonly name?: string;
  /** Empty for the document itself, which only a delete undoes. */
  readonly path: string;
  /** The provider sets it from a prop, so it is not in the library's documents. */
  readonly generated?: boolean;
  readonly harm: string;
  readonly fix: string;
}

const watch = (harm: string, fix: string, places: string[], generated = false): Watch[] =>
  places.map((place) => {
    const [, kind = MAIN, name, path = ''] = /^(?:([A-Z]\w+)(?:\/(\w+))?\.?)?(.*)$/.exec(place) ?? [];
    return { kind, name, path, generated, harm, fix };
  });

const both = (names: string[], ...parents: string[]): string[] =>
  parents.flatMap((parent) => names.map((name) => `${parent}.${name}`));

const WATCHES: Watch[] = [
  ...watch(
    'a new node installs another image than upgrades use',
    'set talosVersion, extensions or imageOptions.installerImage',
    ['machine.install.image', 'UnattendedInstallConfig.installer.image'],
  ),
  ...watch(
    'the checks on address ranges and the add-ons miss it',
    'set podCidrs and serviceCidrs',
    both(['podSubnets', 'serviceSubnets'], 'cluster.network', 'KubeNetworkConfig'),
  ),
  ...watch(
    'kubeconfig and talosconfig keep the other name',
    'set clusterName',
    ['cluster.clusterName', 'KubeClusterConfig.clusterName'],
    true,
  ),
  ...watch(
    'the add-ons and outputs keep the other endpoint',
    'set endpoint or vip',
    ['cluster.controlPlane.endpoint', 'KubeClusterConfig.endpoint'],
    true,
  ),
  ...watch(
    'the client credentials of the stack may not fit',
    'pass them as `secrets`',
    ['machine.ca', 'cluster.ca', 'KubeAPIServerCAConfig.issuingCA'],
    true,
  ),
  ...watch('health gates fail if etcd picks another address', 'remove it; for further listeners set listenSubnets', [
    'cluster.etcd.advertisedSubnets',
  ]),
  ...watch('health gates fail if the kubelet picks another address', 'remove it', [
    'machine.kubelet.nodeIP.validSubnets',
    'KubeNodeConfig.nodeIP.validSubnets',
  ]),
  ...watch(
    'on a running cluster, tokens of service accounts stop working',
    'keep it only if it is there from the first deploy',
    both(['service-account-issuer', 'api-audiences'], 'cluster.apiServer.extraArgs', 'KubeAPIServerConfig.extraArgs'),
  ),
  ...watch('the VIP and DHCP may lose their link', 'give your alias another name', [
    'LinkAliasConfig/net0.selector.match',
  ]),
  ...watch('the node may lose its address', 'keep it, or use Network.staticIp', ['DHCPv4Config/net0']),
  ...watch('the node joins under another name than the stack expects', 'set the `hostname` option of the node', [
    'HostnameConfig',
  ]),
];

const same = (a: unknown, b: unknown): boolean =>
  Array.isArray(a) && Array.isArray(b) ? a.length === b.length && a.every((item, i) => item === b[i]) : a === b;

function overrideIn(change: Change, watched: Watch, own: unknown): Finding[] {
  const { kind, path, generated, harm, fix } = watched;
  const steps = path ? path.split('.') : [];
  const value = path ? at(change.body, path) : undefined;
  // Saying the same again does no harm.
  if (!generated && (!isSet(own) || same(value, own))) return [];
  const reason = `${isSet(value) ? 'overrides' : 'deletes'} ${pathText(kind, steps)}, which the library sets: ${harm}`;
  const where = [change.index, ...(isSet(value) ? steps : [...(deleteOf(change, path)?.path ?? []), '$patch'])];
  return [{ code: 'patch-overrides-library', reason, fix, at: where, warning: true }];
}

/** Where a patch undoes what the library set for this node. */
export function checkOverrides(patch: ParsedPatch, library: Change[]): Finding[] {
  return WATCHES.flatMap((watched) => {
    const { kind, name = '', path } = watched;
    const sets = ({ body }: Change) => path !== '' && (at(body, path) ?? '') !== '';
    const changes = patch.changesTo(kind).filter((change) => change.name === name);
    const last = changes.filter((change) => sets(change) || deleteOf(change, path)).at(-1);
    if (!last) return [];
    return overrideIn(last, watched, at(library.find((own) => own.kind === kind && own.name === name)?.body, path));
  });
}

/** Whether a step of a JSON 6902 patch, which contract v1.11 takes, sets the field alone or with what holds it. */
function stepSets({ op, path, value }: Mapping, field: string): boolean {
  const place = `${String(path).slice(1).replaceAll('/', '.')}.`;
  return op !== 'test' && `${field}.`.startsWith(place) && Boolean(at(value, field.slice(place.length)));
}

/** An upgrade of Kubernetes writes these images on the node, and the next config would put the patch's back. */
export function checkImagePins(patch: ParsedPatch): Finding[] {
  if (patch.options.allowKubernetesImages) return [];
  const steps = patch.jsonSteps ?? [];
  return KUBERNETES_IMAGES.flatMap(({ kind, path }) => {
    const change = patch.changesTo(kind).find(({ body }) => at(body, path));
    if (!change && !(kind === MAIN && steps.some((step) => stepSets(step, path)))) return [];
    return {
      code: 'patch-pins-kubernetes',
      reason: `pins ${pathText(kind, path.split('.'))}, which would undo each upgrade of Kubernetes`,
      fix: 'remove it, and set kubernetesVersion or registryMirrors; for your own build, pass allowKubernetesImages',
      at: change && [change.index, ...path.split('.')],
    };
  });
}

/** A link document turns Talos's default DHCP off. That harms only bare metal: VMs get an explicit DHCPv4Config. */
export function* checkDefaultDhcp(merged: Merged): Iterable<Blamed> {
  const { config } = merged;
  const kinds = [...LINK_KINDS, 'DHCPv6Config'].filter((kind) => config.get(kind)?.size);
  if (kinds.length === 0 || merged.own.get('LinkAliasConfig')?.size || config.get('DHCPv4Config')?.size) return;
  if (isSet(at(mainOf(config), 'machine.network.interfaces'))) return;
  // An address on a dummy link or a tunnel does not reach the node.
  const wired = kinds.filter((kind) => /^(Link|Bond|Bridge|VLAN)Config$/.test(kind));
  if (wired.some((kind) => [...(config.get(kind)?.values() ?? [])].some((link) => itemsOf(link.addresses).length > 0)))
    return;
  const setter = lastSetter(merged, kinds[0] as string, '');
  const reason = `${kinds[0]} turns default DHCP off on every link, and no patch gives the machine an IPv4 address`;
  if (setter)
    yield setter.blame({ code: 'patch-stops-dhcp', reason, fix: 'add a DHCPv4Config, or an address', warning: true });
}
