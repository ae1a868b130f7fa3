import { Lazy } from 'cdktf';
import type { TalosCluster } from '../../constructs/talos-cluster';
import { familyOf } from '../../util/ip';
import { AddonHelpers } from '../helpers';

interface CiliumFeatures {
  readonly minor: number;
  readonly announce: boolean;
  readonly gatewayApi: boolean;
  readonly hubble: boolean;
  readonly hubbleUi: boolean;
}

const DEFAULT_PORT = 7445;

const ON_TALOS = {
  ipam: { mode: 'kubernetes' },
  kubeProxyReplacement: true,
  // This is KubePrism, on every node. Without kube-proxy, the API's service address needs a running Cilium.
  k8sServiceHost: 'localhost',
  k8sServicePort: DEFAULT_PORT,
  cgroup: { autoMount: { enabled: false }, hostRoot: '/sys/fs/cgroup' },
  // The chart's lists without SYS_MODULE, which Talos grants to no pod.
  securityContext: {
    capabilities: {
      ciliumAgent: [
        ...['CHOWN', 'KILL', 'NET_ADMIN', 'NET_RAW', 'IPC_LOCK', 'SYS_ADMIN', 'SYS_RESOURCE'],
        ...['DAC_OVERRIDE', 'FOWNER', 'SETGID', 'SETUID'],
      ],
      cleanCiliumState: ['NET_ADMIN', 'SYS_ADMIN', 'SYS_RESOURCE'],
    },
  },
  // BPF host routing, which `bpf.masquerade` would turn on, cuts CoreDNS off from the node's resolver.
  bpf: { hostLegacyRouting: true },
};

/** Each announced service renews a lease every few seconds, and the chart's limit serves about 50 of them. */
const L2 = { l2announcements: { enabled: true }, k8sClientRateLimit: { qps: 50, burst: 100 } };

/** ALPN lets gRPC through a listener with TLS. Left at `auto`, the class would depend on what Helm has discovered. */
const GATEWAY_API = {
  gatewayAPI: { enabled: true, enableAlpn: true, enableAppProtocol: true, gatewayClass: { create: 'true' } },
};

function hubbleValues(cluster: TalosCluster, { minor, hubbleUi }: CiliumFeatures) {
  const pods = { rollOutPods: true, tolerations: AddonHelpers.tolerationsIfNeeded(cluster) };
  return {
    hubble: {
      enabled: true,
      // Certificates made by Helm expire after a year, so a job renews them. Before 1.19 the job runs too late: Helm
      // first waits for the relay, which needs the certificates.
      tls: { auto: { method: minor >= 19 ? 'cronJob' : 'helm' } },
      relay: { enabled: true, ...pods },
      ui: { enabled: hubbleUi, ...pods },
    },
    certgen: { tolerations: pods.tolerations },
  };
}

export function ciliumValues(cluster: TalosCluster, features: CiliumFeatures): Record<string, unknown> {
  const families = cluster.podCidrs.map(familyOf);
  const [ipv4, ipv6] = [families.includes(4), families.includes(6)];
  return {
    ...ON_TALOS,
    k8sServicePort: Lazy.anyValue({ produce: () => cluster.kubePrismPort ?? DEFAULT_PORT }),
    ipv4: { enabled: ipv4 },
    ipv6: { enabled: ipv6 },
    underlayProtocol: ipv4 ? undefined : 'ipv6',
    // These three `rollOut` settings restart the pods when a value changes. Otherwise they keep the old one.
    rollOutCiliumPods: true,
    envoy: { rollOutPods: true },
    operator: { rollOutPods: true, replicas: AddonHelpers.replicasWithStandby(cluster) },
    ...(features.announce && L2),
    ...(features.gatewayApi && GATEWAY_API),
    ...(features.hubble ? hubbleValues(cluster, features) : { hubble: { enabled: false } }),
  };
}
