// A node's settings are what its config has over the one that Talos generates from the same secrets.
import { isDeepStrictEqual } from 'node:util';
import { parseAddress } from '../../spec/props/network';
import { isControlPlane } from '../../spec/types';
import { KUBERNETES_COMPONENTS, LINK_KINDS } from '../../talos/successors';
import { at, field, isMapping, isSet, itemsOf, Mapping } from '../../util/data';
import { contractOf, documentOf, documentsOf, eitherOf, endpointOf, FoundNode, LeftOut, subnetsOf } from './found';

export interface Setting {
  /** Keys of the config's tree. */
  readonly path: string[];
  /** None for something that Talos generates and the node lacks. */
  readonly value?: unknown;
  /** What Talos generates there must be deleted first. A patch would otherwise append to a list, or merge. */
  readonly deletes: boolean;
}

const isEmpty = (value: unknown): boolean => !isSet(value) || (Array.isArray(value) && value.length === 0);

/** Such as `machine.kubelet.image` or `LinkConfig.mtu`: a document's name is left out. */
const placeOf = ({ path: [first = '', ...rest] }: Pick<Setting, 'path'>): string =>
  [documentOf(first)?.kind ?? first, ...rest].join('.');

/** These make sense only as a whole: an object for Kubernetes, and where a volume lies or how it is encrypted. */
const WHOLE = /^(\w+Config\.(configuration|provisioning|encryption)|machine\.systemDiskEncryption\.\w+)$/;

const hasParts = (value: unknown, path: string[]): value is Mapping =>
  isMapping(value) && !isSet(value.apiVersion) && !WHOLE.test(placeOf({ path }));

function differences(generated: unknown, own: unknown, path: string[]): Setting[] {
  if (isDeepStrictEqual(generated, own)) return [];
  // The library writes a part of each VolumeConfig, so the other parts are judged by themselves.
  const kind = path.length === 1 ? documentOf(path[0] ?? '')?.kind : undefined;
  const isLoneDocument = kind && !(own && (generated || kind === 'VolumeConfig'));
  // Single values are deleted, and never the map around them, into which the library may write too.
  if (!isLoneDocument && [generated, own].every((each) => hasParts(each, path) || !isSet(each))) {
    const keys = Object.keys({ ...(generated as Mapping), ...(own as Mapping) });
    return keys.flatMap((key) => differences(field(generated, key), field(own, key), [...path, key]));
  }
  if (isEmpty(own)) return isEmpty(generated) || generated === false ? [] : [{ path, deletes: true }];
  return [{ path, value: own, deletes: isMapping(generated) || itemsOf(generated).length > 0 }];
}

/** Whether the setting is at one of these places, or below it. */
export const isAt = (setting: Setting, places: string): boolean =>
  places.split(/\s+/).some((place) => `${placeOf(setting)}.`.startsWith(`${place}.`));

/** The program has these as props, or in the secrets. */
const IN_PROPS = `version persist machine.type machine.token machine.ca machine.certSANs cluster.id cluster.secret
  cluster.token cluster.ca cluster.clusterName cluster.controlPlane.endpoint cluster.network.podSubnets
  cluster.network.serviceSubnets cluster.apiServer.certSANs cluster.allowSchedulingOnControlPlanes
  cluster.allowSchedulingOnMasters KubeClusterConfig KubeNetworkConfig.podSubnets KubeNetworkConfig.serviceSubnets
  KubeAPIServerConfig.certExtraSANs KubeServiceAccountConfig.issuer.issuerURL
  KubeNodeConfig.taints.node-role.kubernetes.io/control-plane`;

const ofKubelet = (...names: string[]): string =>
  names.flatMap((name) => [`machine.kubelet.extraArgs.${name}`, `KubeletConfig.extraArgs.${name}`]).join(' ');
const IMAGES = KUBERNETES_COMPONENTS.map((each) => `${each.kind}.image ${each.field}.image`).join(' ');
const VOLUMES = 'UserVolumeConfig RawVolumeConfig SwapVolumeConfig VolumeConfig';

const hasKey = (value: unknown, key: string): boolean => JSON.stringify(value ?? '').includes(`"${key}":`);

const SYSTEM_ENCRYPTION = 'VolumeConfig.encryption machine.systemDiskEncryption';

/** `encryptDisks` then seals every system volume, whichever keys the others had. */
const usesTpm = ({ config }: FoundNode): boolean =>
  hasKey([at(config, 'machine.systemDiskEncryption'), documentsOf(config, 'VolumeConfig')], 'tpm');

/** Whether any text in the value has an address of this node in it. */
export function mentions({ value }: Setting, node: FoundNode): boolean {
  const text = JSON.stringify(value ?? '').replaceAll('\\n', ' ');
  const found = [/\d+(\.\d+){3}/g, /\b[\da-f]{1,4}(:[\da-f]{0,4}){2,7}/gi].flatMap((form) => text.match(form) ?? []);
  return subnetsOf(node).some(({ address }) => found.map(parseAddress).includes(address));
}

type Rule = [why: string, applies: string | ((setting: Setting, node: FoundNode) => boolean)];

/** The first that applies holds. Text is a list of places. */
const LEFT_OUT: Rule[] = [
  [
    'Each new node has its own name and links. Give further routes and links again, in a patch or as extraNics',
    `machine.network.hostname machine.features.stableHostname machine.network.interfaces HostnameConfig LinkAliasConfig
    ${LINK_KINDS.join(' ')} DHCPv4Config DHCPv6Config Layer2VIPConfig EthernetConfig BGPInstanceConfig
    ${ofKubelet('hostname-override')}`,
  ],
  [
    'The library pins each node to its own address',
    `machine.kubelet.nodeIP KubeNodeConfig.nodeIP cluster.etcd.advertisedSubnets cluster.etcd.subnet
    ${ofKubelet('node-ip')}`,
  ],
  ['Set imageOptions.kernelArgs, if the new nodes need them', 'machine.install.extraKernelArgs'],
  ['The library installs the version and the extensions that run now', 'machine.install UnattendedInstallConfig'],
  ['kubernetesVersion sets these images. For another registry, set registryMirrors', IMAGES],
  [
    'These have no effect from Talos 1.12',
    'machine.features.rbac machine.features.apidCheckExtKeyUsage cluster.apiServer.disablePodSecurityPolicy',
  ],
  ['encryptDisks takes their place', (setting, node) => isAt(setting, SYSTEM_ENCRYPTION) && usesTpm(node)],
  [
    'These belong to the disks or devices of the old machine. Set dataDisks or pciDevices',
    (setting) =>
      isAt(setting, 'machine.disks ExistingVolumeConfig RAIDArrayConfig PCIDriverRebindConfig') ||
      placeOf(setting).startsWith('LVM') ||
      (isAt(setting, VOLUMES) && hasKey(setting.value, 'diskSelector')),
  ],
  [
    'Kubernetes lets no worker give itself these. Set taints, or label the Node with kubectl',
    (setting, node) =>
      !isControlPlane(node) &&
      (isAt(setting, 'machine.nodeTaints') || /abels\.node-role\.kubernetes\.io\//.test(placeOf(setting))),
  ],
  [
    'These name the old machine itself',
    (setting, node) =>
      isAt(setting, `${ofKubelet('provider-id')} KubeSpanEndpointsConfig`) ||
      setting.path.at(-1) === 'providerID' ||
      (typeof setting.value === 'string' && mentions(setting, node) && !isTokenSetting(setting)),
  ],
];

export const isTokenSetting = ({ path }: Setting): boolean =>
  ['service-account-issuer', 'api-audiences'].includes(path.at(-1) ?? '');

/** Talos takes both from the endpoint, and the library has its own. With either, the tokens of all pods would fail. */
function tokenSettings(config: Mapping): Setting[] {
  const flags = `${contractOf(config) === 'v1.12' ? 'cluster.apiServer' : 'KubeAPIServerConfig'}.extraArgs`;
  const issuer = eitherOf(config, 'KubeServiceAccountConfig.issuer.issuerURL') ?? endpointOf(config);
  const accepted = (key: string) => itemsOf(at(config, `KubeServiceAccountConfig.accepted.${key}`));
  const values = {
    'service-account-issuer': accepted('issuers').length > 0 ? [issuer, ...accepted('issuers')] : issuer,
    'api-audiences': accepted('audiences').join() || issuer,
  };
  return Object.entries(values)
    .filter(([flag]) => !isSet(at(config, `${flags}.${flag}`)))
    .map(([flag, value]) => ({ path: [...flags.split('.'), flag], value, deletes: false }));
}

/** Talos refuses the document that the prop `nameservers` makes beside these fields, so a patch has to name them. */
export const hasSearchFields = (config: Mapping): boolean =>
  isSet(eitherOf(config, 'machine.network.searchDomains', 'machine.network.disableSearchDomain'));

const resolverSettings = ({ config, link: { nameservers: value } }: FoundNode): Setting[] =>
  hasSearchFields(config) && value.length > 0
    ? [{ path: ['machine', 'network', 'nameservers'], value, deletes: false }]
    : [];

export const leftOut = ({ path }: Setting, { name }: FoundNode, why: string): LeftOut => ({
  what: path.join('.'),
  node: name,
  why,
});

export interface NodeSettings {
  readonly node: FoundNode;
  /** What a node that takes its place must have too. */
  readonly kept: Setting[];
  readonly leftOut: LeftOut[];
  readonly encryptsDisks: boolean;
}

export function settingsOf(node: FoundNode, generated: Mapping): NodeSettings {
  const all = differences(generated, node.config, []).filter((setting) => !isAt(setting, IN_PROPS));
  const judged = all.map((setting) => {
    const rule = LEFT_OUT.find(([, test]) => (typeof test === 'string' ? isAt(setting, test) : test(setting, node)));
    return { setting, why: rule?.[0] };
  });
  return {
    node,
    kept: [
      ...judged.flatMap(({ setting, why }) => (why ? [] : setting)),
      ...resolverSettings(node),
      ...(isControlPlane(node) ? tokenSettings(node.config) : []),
    ],
    leftOut: judged.flatMap(({ setting, why }) => (why && isSet(setting.value) ? leftOut(setting, node, why) : [])),
    encryptsDisks: usesTpm(node),
  };
}
