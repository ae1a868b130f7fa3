// The places of a machine config whose values are settings, and never credentials. All that is below one is public
// too, and `*` stands for any key. Free text, such as variables, arguments, files, manifests and URLs, is not listed.

const IMAGES = 'apiServer.image controllerManager.image scheduler.image proxy.image etcd.image coreDNS.image';
const LINK = 'interface addresses routes mtu deviceSelector bridge.interfaces bond.interfaces bond.mode vlanId vip.ip';
const VOLUME = '*.provisioning *.filesystem *.volumeType';

const BELOW: Record<string, string> = {
  machine: 'type certSANs sysctls sysfs nodeLabels nodeTaints time udev features disks kernel.modules.name',
  'machine.install': 'disk diskSelector image',
  'machine.files': 'path op permissions',
  'machine.network': 'hostname nameservers searchDomains extraHostEntries kubespan',
  'machine.network.interfaces': LINK,
  'machine.network.interfaces.vlans': LINK,
  'machine.kubelet': 'image nodeIP clusterDNS',
  'machine.kubelet.extraMounts': 'destination source type',
  'machine.kubelet.extraConfig': `maxPods registerWithTaints systemReserved kubeReserved evictionHard evictionSoft
    shutdownGracePeriod shutdownGracePeriodCriticalPods imageGCHighThresholdPercent imageGCLowThresholdPercent`,
  cluster: `${IMAGES} clusterName controlPlane.endpoint proxy.mode inlineManifests.name *.resources`,
  'cluster.network': 'dnsDomain podSubnets serviceSubnets cni.name',
  'cluster.apiServer': 'certSANs auditPolicy',
  'cluster.etcd': 'advertisedSubnets listenSubnets',
  KubeNodeConfig: 'labels taints nodeIP',
  UserVolumeConfig: VOLUME,
  VolumeConfig: VOLUME,
  RawVolumeConfig: VOLUME,
  SwapVolumeConfig: VOLUME,
};

const DOCUMENTS = `BondConfig BridgeConfig HostnameConfig Layer2VIPConfig LinkAliasConfig LinkConfig
  NetworkDefaultActionConfig NetworkRuleConfig ResolverConfig StaticHostConfig TimeSyncConfig VLANConfig
  WatchdogTimerConfig KubeNetworkConfig KubePrismConfig KubeSpanConfig SysctlConfig SysfsConfig UdevRulesConfig`;

const PUBLIC_PATHS = [
  ...Object.entries(BELOW).flatMap(([parent, names]) => names.split(/\s+/).map((name) => `${parent}.${name}`)),
  ...DOCUMENTS.split(/\s+/),
].map((path) => path.split('.'));

export const isPublicPath = (keys: string[]): boolean =>
  PUBLIC_PATHS.some((path) => path.length <= keys.length && path.every((key, i) => key === '*' || key === keys[i]));
