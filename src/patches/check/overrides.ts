import { KUBERNETES_COMPONENTS } from '../../talos/successors';
import { at, isSet, Mapping, nameOf } from '../../util/data';
import { isUnknown } from '../../util/tokens';
import { Change, deleteOf } from '../changes';
import { Finding, keyText, MAIN, pathText } from '../finding';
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

/** Without these the cluster cannot work, or the stack cannot reach it. */
const REQUIRED: Watch[] = [
  ...watch(
    'the checks on address ranges and the add-ons miss it',
    'set podCidrs and serviceCidrs',
    both(['podSubnets', 'serviceSubnets'], 'cluster.network', 'KubeNetworkConfig'),
  ),
  ...watch(
    'the add-ons and outputs keep the other endpoint',
    'set endpoint or vip',
    ['cluster.controlPlane.endpoint', 'KubeClusterConfig.endpoint'],
    true,
  ),
  ...watch(
    'the client credentials of the stack do not fit another CA',
    'pass them as `secrets`',
    ['machine.ca', 'cluster.ca', 'KubeAPIServerCAConfig.issuingCA'],
    true,
  ),
  ...watch('health checks fail if etcd picks another address', 'remove it; for further listeners set listenSubnets', [
    'cluster.etcd.advertisedSubnets',
  ]),
  ...watch('the VIP and DHCP may lose their link', 'remove it, and call the link net0 in your other documents', [
    'LinkAliasConfig/net0.selector.match',
  ]),
  ...watch('the node loses its address', 'keep it, or use Network.staticIp', ['DHCPv4Config/net0']),
  ...watch('the node joins under another name than the stack expects', 'set the `hostname` option of the node', [
    'HostnameConfig',
  ]),
];

/** Another value for these can be what the user means. */
const ADVISED: Watch[] = [
  ...watch(
    'a new node installs another image than upgrades use',
    'set talosVersion, extensions or imageOptions.installerImage',
    ['machine.install.image', 'UnattendedInstallConfig.installer.image'],
  ),
  ...watch(
    'kubeconfig and talosconfig keep the other name',
    'set clusterName',
    ['cluster.clusterName', 'KubeClusterConfig.clusterName'],
    true,
  ),
  ...watch('health checks fail if the kubelet picks another address', 'remove it', [
    'machine.kubelet.nodeIP.validSubnets',
    'KubeNodeConfig.nodeIP.validSubnets',
  ]),
  ...watch(
    'on a running cluster, tokens of service accounts stop working',
    'keep it only if it is there from the first deploy',
    both(['service-account-issuer', 'api-audiences'], 'cluster.apiServer.extraArgs', 'KubeAPIServerConfig.extraArgs'),
  ),
];

const same = (a: unknown, b: unknown): boolean =>
  Array.isArray(a) && Array.isArray(b) ? a.length === b.length && a.every((item, i) => item === b[i]) : a === b;

function overrideIn(change: Change, watched: Watch, own: unknown): Finding[] {
  const { kind, path, generated, harm, fix } = watched;
  const steps = path ? path.split('.') : [];
  const value = path ? at(change.body, path) : undefined;
  // Saying the same again does no harm.
  if (isSet(own) ? same(value, own) : !generated) return [];
  const reason = `${isSet(value) ? 'overrides' : 'deletes'} ${pathText(kind, steps)}, which the library sets: ${harm}`;
  const where = [change.index, ...(isSet(value) ? steps : [...(deleteOf(change, path)?.path ?? []), '$patch'])];
  if (REQUIRED.includes(watched)) return [{ code: 'patch-overrides-required', reason, fix, at: where }];
  return [{ code: 'patch-overrides-library', reason, fix, at: where, warning: true }];
}

/** Where a patch undoes what the library set for this node. */
export function checkOverrides(patch: ParsedPatch, library: Change[], endpoint?: string): Finding[] {
  return [...REQUIRED, ...ADVISED].flatMap((watched) => {
    const { kind, name = '', path } = watched;
    const sets = ({ body }: Change) => path !== '' && (at(body, path) ?? '') !== '';
    const changes = patch.changesTo(kind).filter((change) => change.name === name);
    const last = changes.filter((change) => sets(change) || deleteOf(change, path)).at(-1);
    if (!last) return [];
    const own = at(library.find((each) => each.kind === kind && each.name === name)?.body, path);
    return overrideIn(last, watched, path.endsWith('endpoint') ? endpoint : own);
  });
}

/** Whether a step of a JSON 6902 patch, which contract v1.11 takes, sets the field alone or with what holds it. */
function stepSets({ op, path, value }: Mapping, field: string): boolean {
  const place = `${String(path).slice(1).replaceAll('/', '.')}.`;
  return op !== 'test' && `${field}.`.startsWith(place) && Boolean(at(value, field.slice(place.length)));
}

/**
 * An upgrade of Kubernetes writes these images on the node, and the next config would put the patch's back. The image
 * that the provider would write anyway may be stated: it is refused as soon as `kubernetesVersion` moves without it.
 */
export function checkImagePins(patch: ParsedPatch, kubernetesVersion: string): Finding[] {
  const steps = patch.jsonSteps ?? [];
  const places = KUBERNETES_COMPONENTS.flatMap(({ kind, field, image }) => [
    { kind, path: 'image', image },
    { kind: MAIN, path: `${field}.image`, image },
  ]);
  return places.flatMap(({ kind, path, image }) => {
    const stock = `${image}:v${kubernetesVersion}`;
    const pins = (value: unknown) => Boolean(value) && value !== stock;
    const change = patch.changesTo(kind).find(({ body }) => pins(at(body, path)));
    if (!change && !(kind === MAIN && steps.some((step) => stepSets(step, path)))) return [];
    return {
      code: 'patch-pins-kubernetes',
      reason: `pins ${pathText(kind, path.split('.'))}, which would undo each upgrade of Kubernetes`,
      fix: `remove it, and set kubernetesVersion or registryMirrors; after a delete, write ${stock}`,
      at: change && [change.index, ...path.split('.')],
    };
  });
}

const MAC = /(?:[\da-f]{2}:){5}[\da-f]{2}/g;
const matchOf = ({ body }: Change): string => nameOf(at(body, 'selector.match')).toLowerCase();

/** Up to this minor, the first alias in the config wins a link. Later it is the one whose name sorts first. */
const LAST_MINOR_IN_ORDER = 12;

/** A link keeps one alias, so a second one either takes it from the library's, or has no effect. */
export function checkAliases(patch: ParsedPatch, library: Change[], minor: number, otherLinks: boolean): Finding[] {
  const own = library.filter(({ kind }) => kind === 'LinkAliasConfig');
  return patch.changesTo('LinkAliasConfig').flatMap((alias): Finding[] => {
    const match = matchOf(alias);
    if (!match || isUnknown(alias.name) || own.some(({ name }) => name === alias.name)) return [];
    const macs: string[] = match.includes('!') ? [] : (match.match(MAC) ?? []);
    const named = own.find((link) => macs.some((mac) => matchOf(link).includes(mac)));
    // A selector without a MAC can only mean the library's links, unless the VM has others.
    const taken = named ?? (macs.length === 0 && !otherLinks ? own[0] : undefined);
    if (!taken) return [];
    const subject = `the alias ${keyText(alias.name)}`;
    const rest = { fix: `remove it, and call the link ${taken.name}`, at: [alias.index, 'name'] };
    if (minor > LAST_MINOR_IN_ORDER && alias.name < taken.name) {
      const reason = `${subject} takes the link from ${taken.name}, which has the node's addresses, DHCP and the VIP`;
      return [{ code: 'patch-overrides-required', reason, ...rest }];
    }
    const reason = `${subject} has no effect, since the link is already called ${taken.name}`;
    return [{ code: 'patch-ignored', reason, ...rest, warning: true }];
  });
}
