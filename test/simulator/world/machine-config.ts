// Reads from a machine configuration what decides a node's behaviour.
import { parseAllDocuments } from 'yaml';
import { canonical, Failure, isRecord, sha256, Values } from '../plugin/values';

/** The first line of a configuration that talosctl is too old for. The contract follows it. */
export const UNCHECKED = '# UNCHECKED: merged by the simulator, since talosctl is too old for contract';

export interface LinkSettings {
  /** A MAC or a kernel name. Absent for a link that is no NIC, or that is selected in another way. */
  nic?: string;
  addresses: string[];
  dhcp: boolean;
}

/** A process that restarts when `key` changes. It does not start with a flag whose name begins with `no-such`. */
interface ProcessSettings {
  key: string;
  wrongFlag: boolean;
}

export interface MachineConfig {
  text: string;
  controlPlane: boolean;
  hostname?: string;
  endpoint: string;
  talosCa: string;
  kubernetesCa: string;
  clusterName: string;
  kubernetesVersion: string;
  /** Set if talosctl did not make it. */
  uncheckedContract?: string;
  installImage?: string;
  /** A path, or a CEL expression. */
  installDisk?: string;
  userVolumes: Record<string, string>;
  needsTpm: boolean;
  extensionServices: string[];
  links: LinkSettings[];
  defaultDhcp: boolean;
  vips: string[];
  clusterCidrs: string[];
  serviceCidrs: string[];
  etcdSubnets: string[];
  kubeletSubnets: string[];
  flannel: boolean;
  rotatesCertificate: boolean;
  /** What the API server signs tokens with (the first of each), and what it accepts. */
  tokens: { issuers: string[]; audiences: string[]; key: string };
  apiServer: ProcessSettings;
  kubelet: ProcessSettings;
  /** Those that the kubelet registers with. */
  taints: unknown[];
  /** The ingress firewall blocks by default. The ports of the Talos and Kubernetes APIs are taken to be open. */
  firewalled: boolean;
  /** Up to Talos 1.13, a node reboots when this changes. */
  rebootKey: string;
  /** What Talos 1.14 still reads only at boot. */
  bootKey: string;
  hash: string;
  hashWithoutKubernetes: string;
}

/** The keys of `machine` and of its `features` that Talos applies without a reboot. */
const LIVE = `ca acceptedCAs time certSANs install network sysfs sysctls logging controlPlane kubelet kernel registries
  pods seccompProfiles nodeLabels nodeAnnotations nodeTaints features`.split(/\s+/);
const LIVE_FEATURES = ['kubernetesTalosAPIAccess', 'kubePrism', 'hostDNS', 'imageCache', 'nodeAddressSortAlgorithm'];
const LINK_KINDS = ['LinkConfig', 'VLANConfig', 'BondConfig', 'BridgeConfig', 'DHCPv4Config', 'DHCPv6Config'];
const KUBERNETES_IMAGE = /(kubelet|kube-(?:apiserver|controller-manager|scheduler|proxy)):v\d[\w.-]*/g;

export function documents(text: string): unknown[] {
  const parsed = parseAllDocuments(text);
  const [error] = [...parsed].flatMap(({ errors }) => errors);
  if (error) throw new Failure(`error parsing YAML: ${error.message}`);
  return [...parsed].map((document) => document.toJS() as unknown).filter(Boolean);
}

const get = (value: unknown, path: string): unknown =>
  path.split('.').reduce((inner, key) => (isRecord(inner) ? inner[key] : undefined), value);
const list = (value: unknown, path: string): unknown[] => [get(value, path) ?? []].flat();
const texts = (value: unknown, path: string): string[] => list(value, path).map(String);
const text = (value: unknown, path: string): string | undefined => texts(value, path)[0];
const without = (value: unknown, keys: string[]) =>
  Object.fromEntries(Object.entries(isRecord(value) ? value : {}).filter(([key]) => !keys.includes(key)));

export const withKubernetes = (yaml: string, version: string): string =>
  yaml.replace(KUBERNETES_IMAGE, `$1:v${version.replace(/^v/, '')}`);

/** Talos's upgrade of Kubernetes writes the stock repositories too. */
export const upgradedTo = (yaml: string, version: string): string =>
  withKubernetes(yaml, version)
    .replace(/[\w.:/-]+\/kubelet:v/g, 'ghcr.io/siderolabs/kubelet:v')
    .replace(/[\w.:/-]+\/(kube-(?:apiserver|controller-manager|scheduler|proxy):v)/g, 'registry.k8s.io/$1');

function processSettings(...settings: unknown[]): ProcessSettings {
  const json = canonical(settings);
  return { key: sha256(json), wrongFlag: json.includes('"no-such') };
}

function linksOf(main: unknown, ofKind: (...kinds: string[]) => Values[]): LinkSettings[] {
  const resolve = (name: string | undefined) => {
    const alias = ofKind('LinkAliasConfig').find((each) => each.name === name);
    return alias ? /== *"([\w:]{17})"/.exec(text(alias, 'selector.match') ?? '')?.[1] : name;
  };
  return [
    ...ofKind('LinkConfig', 'DHCPv4Config').map((link) => ({
      nic: resolve(text(link, 'name')),
      addresses: list(link, 'addresses').flatMap((each) => texts(each, 'address')),
      dhcp: link.kind === 'DHCPv4Config',
    })),
    ...list(main, 'machine.network.interfaces').map((link) => ({
      nic: text(link, 'deviceSelector.hardwareAddr') ?? text(link, 'interface'),
      addresses: texts(link, 'addresses'),
      dhcp: get(link, 'dhcp') === true,
    })),
  ];
}

function read(yaml: string): MachineConfig {
  const all = documents(yaml).filter(isRecord);
  const main = all.find((document) => !document.kind);
  const ofKind = (...kinds: string[]) => all.filter(({ kind }) => kinds.includes(String(kind)));
  /** A setting that moved from the main document into one of its own. */
  const either = (kind: string, path: string, oldPath: string) => {
    const moved = texts(ofKind(kind)[0], path);
    return moved.length ? moved : texts(main, oldPath);
  };
  const endpoint = text(main, 'cluster.controlPlane.endpoint') ?? '';
  const apiArgument = (name: string) => {
    const values = either('KubeAPIServerConfig', `extraArgs.${name}`, `cluster.apiServer.extraArgs.${name}`);
    return values.length ? values.flatMap((value) => value.split(',')) : [endpoint];
  };
  const serviceCidrs = either('KubeNetworkConfig', 'serviceSubnets', 'cluster.network.serviceSubnets');
  const uncheckedContract = yaml.startsWith(UNCHECKED) ? /v1\.\d+/.exec(yaml)?.[0] : undefined;
  const json = canonical(all);
  return {
    text: yaml,
    controlPlane: text(main, 'machine.type') !== 'worker',
    hostname: either('HostnameConfig', 'hostname', 'machine.network.hostname')[0]?.replace(/\..*/, ''),
    endpoint,
    talosCa: text(main, 'machine.ca.crt') ?? '',
    kubernetesCa: text(main, 'cluster.ca.crt') ?? '',
    clusterName: text(main, 'cluster.clusterName') ?? '',
    kubernetesVersion: /kubelet:(v\d[\w.-]*)/.exec(json)?.[1] ?? '',
    uncheckedContract,
    installImage: either('UnattendedInstallConfig', 'installer.image', 'machine.install.image')[0],
    installDisk: either('UnattendedInstallConfig', 'provisioning.diskSelector.match', 'machine.install.disk')[0],
    userVolumes: Object.fromEntries(
      ofKind('UserVolumeConfig').map((each) => [each.name, text(each, 'provisioning.diskSelector.match') ?? '']),
    ),
    needsTpm: ofKind('VolumeConfig').some((each) => list(each, 'encryption.keys').some((key) => get(key, 'tpm'))),
    extensionServices: ofKind('ExtensionServiceConfig').map(({ name }) => String(name)),
    links: linksOf(main, ofKind),
    defaultDhcp: ofKind(...LINK_KINDS).length === 0,
    vips: [
      ...ofKind('Layer2VIPConfig').map(({ name }) => String(name)),
      ...list(main, 'machine.network.interfaces').flatMap((link) => texts(link, 'vip.ip')),
    ],
    clusterCidrs: [...either('KubeNetworkConfig', 'podSubnets', 'cluster.network.podSubnets'), ...serviceCidrs],
    serviceCidrs,
    etcdSubnets: texts(main, 'cluster.etcd.advertisedSubnets'),
    kubeletSubnets: either('KubeNodeConfig', 'nodeIP.validSubnets', 'machine.kubelet.nodeIP.validSubnets'),
    flannel:
      (text(main, 'cluster.network.cni.name') ?? 'flannel') !== 'none' &&
      (uncheckedContract === undefined || uncheckedContract === 'v1.13' || ofKind('KubeFlannelCNIConfig').length > 0),
    rotatesCertificate: /"(serverTLSBootstrap|rotate-server-certificates)":"?true/.test(json),
    tokens: {
      issuers: apiArgument('service-account-issuer'),
      audiences: apiArgument('api-audiences'),
      key: sha256(text(main, 'cluster.serviceAccount.key') ?? ''),
    },
    apiServer: processSettings(endpoint, get(main, 'cluster.apiServer'), ofKind('KubeAPIServerConfig')),
    kubelet: processSettings(get(main, 'machine.kubelet'), ofKind('KubeletConfig')),
    taints: list(main, 'machine.kubelet.extraConfig.registerWithTaints'),
    firewalled: ofKind('NetworkDefaultActionConfig').some(({ ingress }) => ingress === 'block'),
    rebootKey: sha256(canonical([without(main?.machine, LIVE), without(get(main, 'machine.features'), LIVE_FEATURES)])),
    bootKey: sha256(
      canonical([
        get(main, 'machine.env'),
        get(main, 'machine.files'),
        ofKind('EnvironmentConfig', 'SecurityProfileConfig'),
      ]),
    ),
    hash: sha256(json),
    hashWithoutKubernetes: sha256(withKubernetes(json, '0')),
  };
}

const known = new Map<string, MachineConfig>();

/** Parsing is slow, and each plan asks about the same texts. */
export function readConfig(yaml: string): MachineConfig {
  const config = known.get(yaml) ?? read(yaml);
  known.set(yaml, config);
  return config;
}
