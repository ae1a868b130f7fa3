import { isSet, isTrue, itemsOf } from '../util/data';

/** A field of the main document that Talos refuses beside a kind of document. */
export interface Clash {
  readonly kind: string;
  readonly field: string;
  /** Whether a value of the field counts as set. */
  readonly counts: (value: unknown) => boolean;
  /** The clash holds only for the document of this name. */
  readonly name?: string;
  /** The clash holds only if the document sets this. */
  readonly with?: string;
}

const filled = (value: unknown): boolean => (typeof value === 'string' ? value !== '' : itemsOf(value).length > 0);
const nonZero = (value: unknown): boolean => isSet(value) && !/^(0\w{0,2})?$/.test(String(value));
const hasKeys = (value: unknown): boolean => isSet(value) && Object.keys(value as object).length > 0;

const clash = (kind: string, field: string, counts = isSet, more?: Partial<Clash>): Clash => ({
  kind,
  field,
  counts,
  ...more,
});

/** From Talos's validation. The first entry for a field names the kind that took it over. */
export const CLASHES: Clash[] = [
  clash('HostnameConfig', 'machine.network.hostname', (value) => isSet(value) && value !== ''),
  clash('HostnameConfig', 'machine.features.stableHostname', isTrue),
  clash('ResolverConfig', 'machine.network.nameservers', filled),
  clash('ResolverConfig', 'machine.network.searchDomains', filled),
  clash('ResolverConfig', 'machine.network.disableSearchDomain', isTrue),
  clash('ResolverConfig', 'machine.features.hostDNS', isSet, { with: 'hostDNS' }),
  clash('TimeSyncConfig', 'machine.time.servers', filled),
  clash('TimeSyncConfig', 'machine.time.disabled', isTrue),
  clash('TimeSyncConfig', 'machine.time.bootTimeout', nonZero),
  clash('VolumeConfig', 'machine.systemDiskEncryption.state', isSet, { name: 'STATE', with: 'encryption.provider' }),
  clash('VolumeConfig', 'machine.systemDiskEncryption.ephemeral', isSet, {
    name: 'EPHEMERAL',
    with: 'encryption.provider',
  }),
  clash('KubeSpanConfig', 'machine.network.kubespan'),

  clash('UnattendedInstallConfig', 'machine.install'),
  clash('CRIBaseRuntimeSpecConfig', 'machine.baseRuntimeSpecOverrides', hasKeys),
  clash('ImageCacheConfig', 'machine.features.imageCache'),
  clash('DiscoveryIdentityConfig', 'cluster.id', filled),
  clash('DiscoveryIdentityConfig', 'cluster.secret', filled),
  clash('DiscoveryServiceConfig', 'cluster.discovery'),
  clash('KubeNodeConfig', 'machine.nodeLabels', hasKeys),
  clash('KubeNodeConfig', 'machine.nodeAnnotations', hasKeys),
  clash('KubeNodeConfig', 'machine.nodeTaints', hasKeys),
  clash('KubeNodeConfig', 'machine.kubelet.nodeIP'),
  clash('KubeNodeConfig', 'machine.kubelet.registerWithFQDN'),
  clash('KubeNodeConfig', 'machine.kubelet.skipNodeRegistration'),
  clash('KubeNodeConfig', 'cluster.allowSchedulingOnControlPlanes'),
  clash('KubeNodeConfig', 'cluster.allowSchedulingOnMasters'),
  clash('KubeletConfig', 'machine.kubelet'),
  clash('KubeCredentialProviderConfig', 'machine.kubelet'),
  clash('KubePrismConfig', 'machine.features.kubePrism'),
  clash('KubeTalosAPIAccessConfig', 'machine.features.kubernetesTalosAPIAccess'),
  clash('KubeClusterConfig', 'cluster.clusterName', filled),
  clash('KubeClusterConfig', 'cluster.controlPlane.endpoint'),
  clash('KubeNetworkConfig', 'cluster.network'),
  clash('KubeFlannelCNIConfig', 'cluster.network'),
  clash('KubeAPIServerConfig', 'cluster.apiServer'),
  clash('KubeAPIServerConfig', 'cluster.controlPlane.localAPIServerPort', nonZero),
  clash('KubeAdmissionControlConfig', 'cluster.apiServer.admissionControl', filled),
  clash('KubeAuthorizerConfig', 'cluster.apiServer.admissionControl', filled),
  clash('KubeAuditPolicyConfig', 'cluster.apiServer.auditPolicy', hasKeys),
  clash('KubeControllerManagerConfig', 'cluster.controllerManager'),
  clash('KubeControllerManagerConfig', 'machine.controlPlane.controllerManager'),
  clash('KubeSchedulerConfig', 'cluster.scheduler'),
  clash('KubeSchedulerConfig', 'machine.controlPlane.scheduler'),
  clash('KubeProxyConfig', 'cluster.proxy'),
  clash('KubeCoreDNSConfig', 'cluster.coreDNS'),
  clash('KubeAPIServerCAConfig', 'cluster.ca'),
  clash('KubeAggregatorCAConfig', 'cluster.aggregatorCA'),
  clash('KubeServiceAccountConfig', 'cluster.serviceAccount'),
  clash('KubeEtcdEncryptionConfig', 'cluster.secretboxEncryptionSecret', filled),
  clash('KubeEtcdEncryptionConfig', 'cluster.aescbcEncryptionSecret', filled),
];

/** Kinds whose field still works beside them. */
const ALSO: Record<string, string> = {
  EnvironmentConfig: 'machine.env',
  EtcFileConfig: 'machine.files',
  KernelModuleConfig: 'machine.kernel.modules',
  KubeExternalManifestConfig: 'cluster.extraManifests',
  KubeInlineManifestConfig: 'cluster.inlineManifests',
  KubeStaticPodConfig: 'machine.pods',
  SysctlConfig: 'machine.sysctls',
  SysfsConfig: 'machine.sysfs',
  UdevRulesConfig: 'machine.udev.rules',
};

/** The field of the main document that did a kind's job before it. */
export const predecessorOf = (kind: string): string | undefined =>
  CLASHES.find((entry) => entry.kind === kind)?.field ?? (Object.hasOwn(ALSO, kind) ? ALSO[kind] : undefined);

export const LINK_KINDS = [
  'LinkConfig',
  'BondConfig',
  'BridgeConfig',
  'DummyLinkConfig',
  'VLANConfig',
  'VRFConfig',
  'VethConfig',
  'WireguardConfig',
];

/** Kinds that share one set of names. */
export const NAME_SPACES = [
  LINK_KINDS,
  ['UserVolumeConfig', 'ExistingVolumeConfig'],
  ['Layer2VIPConfig', 'HCloudVIPConfig'],
];

/** Each has its settings in its own kind, or else in a field of the main document. */
export const KUBERNETES_COMPONENTS = [
  { kind: 'KubeletConfig', field: 'machine.kubelet', image: 'ghcr.io/siderolabs/kubelet' },
  { kind: 'KubeAPIServerConfig', field: 'cluster.apiServer', image: 'registry.k8s.io/kube-apiserver' },
  {
    kind: 'KubeControllerManagerConfig',
    field: 'cluster.controllerManager',
    image: 'registry.k8s.io/kube-controller-manager',
    disabledBy: 'machine.controlPlane.controllerManager.disabled',
  },
  {
    kind: 'KubeSchedulerConfig',
    field: 'cluster.scheduler',
    image: 'registry.k8s.io/kube-scheduler',
    disabledBy: 'machine.controlPlane.scheduler.disabled',
  },
  {
    kind: 'KubeProxyConfig',
    field: 'cluster.proxy',
    image: 'registry.k8s.io/kube-proxy',
    disabledBy: 'cluster.proxy.disabled',
  },
];
