import { NodeRole } from '../model/enums';
import { Mapping } from '../util/data';
import { OPEN, UNKNOWN } from '../util/tokens';
import { KUBERNETES_COMPONENTS } from './successors';
import { contractHas } from './versions';

// The outline of what Talos generates before any patch: enough to tell what a delete finds and what a patch clashes
// with. Scalars are left out unless a check reads them.

const NOT_BALANCED = 'node.kubernetes.io/exclude-from-external-load-balancers';
const CONTROL_PLANE = 'node-role.kubernetes.io/control-plane';

/** Talos refuses these on a worker. It generates all but the last for a control plane under contract v1.14. */
export const CONTROL_PLANE_KINDS = [
  'KubeAPIServerConfig',
  'KubeAdmissionControlConfig',
  'KubeAggregatorCAConfig',
  'KubeAuditPolicyConfig',
  'KubeAuthenticationConfig',
  'KubeAuthorizerConfig',
  'KubeControllerManagerConfig',
  'KubeCoreDNSConfig',
  'KubeEtcdEncryptionConfig',
  'KubeFlannelCNIConfig',
  'KubeProxyConfig',
  'KubeSchedulerConfig',
  'KubeServiceAccountConfig',
  'KubeTalosAPIAccessConfig',
];

/** The provider writes `kubernetesVersion` as the tag of each component's image. */
const VERSIONED = { image: UNKNOWN };

const NAMES: Record<string, string[]> = {
  DiscoveryServiceConfig: ['default'],
  KubeAdmissionControlConfig: ['PodSecurity'],
  KubeAuthorizerConfig: ['node', 'rbac'],
  VolumeConfig: ['EPHEMERAL'],
};

/** Up to contract v1.13, the main document holds all that concerns Kubernetes. */
function mainDocument(contract: number, controlPlane: boolean): Mapping {
  return {
    machine: {
      ca: {},
      kubelet: VERSIONED,
      network: {},
      install: {},
      features: {
        kubePrism: {},
        hostDNS: {},
        ...(!contractHas(contract, 'networkDocuments') && { stableHostname: true }),
      },
      ...(controlPlane && { nodeLabels: { [NOT_BALANCED]: '' } }),
    },
    cluster: {
      id: UNKNOWN,
      secret: UNKNOWN,
      clusterName: UNKNOWN,
      controlPlane: { endpoint: UNKNOWN },
      network: {},
      ca: {},
      discovery: {},
      ...(controlPlane && {
        secretboxEncryptionSecret: UNKNOWN,
        aggregatorCA: {},
        serviceAccount: {},
        apiServer: { ...VERSIONED, admissionControl: [{ name: 'PodSecurity' }], auditPolicy: OPEN },
        controllerManager: VERSIONED,
        proxy: VERSIONED,
        scheduler: VERSIONED,
        etcd: { ca: {} },
      }),
    },
  };
}

/** From contract v1.14, most of that has documents of its own. */
function splitConfig(controlPlane: boolean): Mapping[] {
  const kinds = [
    'DiscoveryIdentityConfig',
    'DiscoveryServiceConfig',
    'FilesystemTrimConfig',
    'KubeAPIServerCAConfig',
    'KubeClusterConfig',
    'KubeNetworkConfig',
    'KubePrismConfig',
    'KubeletConfig',
    'SecurityProfileConfig',
    'UnattendedInstallConfig',
    'VolumeConfig',
    ...(controlPlane ? CONTROL_PLANE_KINDS.slice(0, -1) : []),
  ];
  const node = controlPlane && { labels: { [CONTROL_PLANE]: '', [NOT_BALANCED]: '' }, taints: { [CONTROL_PLANE]: '' } };
  return [
    { machine: { ca: {}, features: {} }, cluster: controlPlane ? { etcd: { ca: {} } } : {} },
    ...kinds.flatMap((kind) => (NAMES[kind] ?? ['']).map((name) => ({ kind, name, ...OPEN }))),
    ...KUBERNETES_COMPONENTS.flatMap(({ kind }) => (kinds.includes(kind) ? { kind, ...VERSIONED } : [])),
    { kind: 'ResolverConfig', hostDNS: {} },
    { kind: 'KubeNodeConfig', ...node },
  ];
}

export function generatedDocuments(contract: number, role: NodeRole): Mapping[] {
  const controlPlane = role === NodeRole.CONTROL_PLANE;
  return [
    ...(contractHas(contract, 'kubernetesDocuments')
      ? splitConfig(controlPlane)
      : [mainDocument(contract, controlPlane)]),
    ...(contractHas(contract, 'networkDocuments') ? [{ kind: 'HostnameConfig', auto: 'stable' }] : []),
  ];
}
