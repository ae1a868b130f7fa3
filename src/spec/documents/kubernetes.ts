import { NodeRole } from '../../model/enums';
import { Document, document, MachineSettings, pruned, sorted, sortedEntries, unlessEmpty } from './document';

/**
 * Talos derives the issuer and audience of service-account tokens from the endpoint. They are fixed here, since a VIP
 * that is added later would otherwise make every token invalid.
 */
const ISSUER = 'https://kubernetes.default.svc.cluster.local';
const TOKEN_ARGS = { 'api-audiences': ISSUER, 'service-account-issuer': ISSUER };

function apiServerSans({ cluster }: MachineSettings): string[] | undefined {
  const { vip, certSans = [] } = cluster.options;
  return unlessEmpty([...new Set([...(vip ? [vip] : []), ...certSans])]);
}

/** A worker may set taints only while it registers. */
const registrationTaints = (taints: Record<string, string>): Document[] =>
  sortedEntries(taints).map(([key, taint]) => {
    const [value, effect] = taint.split(':');
    return { key, value: value || undefined, effect };
  });

/** For contracts up to v1.13, as fields of `machine` and `cluster`. */
export function kubernetesFields(settings: MachineSettings): { machine: Document; cluster: Document } {
  const { cluster, role, labels, annotations, taints, kubeletSubnets } = settings;
  const controlPlane = role === NodeRole.CONTROL_PLANE;
  return {
    machine: {
      nodeLabels: settings.plannedLabels ?? sorted(labels),
      nodeAnnotations: sorted(annotations),
      nodeTaints: controlPlane ? sorted(taints) : undefined,
      kubelet: {
        nodeIP: { validSubnets: unlessEmpty(kubeletSubnets) },
        extraConfig: { registerWithTaints: controlPlane ? undefined : unlessEmpty(registrationTaints(taints)) },
      },
    },
    cluster: {
      network: { podSubnets: cluster.podCidrs, serviceSubnets: cluster.serviceCidrs },
      ...(controlPlane && {
        allowSchedulingOnControlPlanes: settings.scheduleOnControlPlanes || undefined,
        apiServer: { certSANs: apiServerSans(settings), extraArgs: TOKEN_ARGS },
      }),
    },
  };
}

/** The same for contract v1.14. */
export function kubernetesDocuments(settings: MachineSettings): Document[] {
  const { cluster, role, labels, annotations, taints, kubeletSubnets } = settings;
  const controlPlane = role === NodeRole.CONTROL_PLANE;
  const untaint = controlPlane && settings.scheduleOnControlPlanes;
  const node = pruned({
    nodeIP: { validSubnets: unlessEmpty(kubeletSubnets) },
    labels: settings.plannedLabels ?? sorted(labels),
    annotations: sorted(annotations),
    taints: { ...(untaint && { 'node-role.kubernetes.io/control-plane': { $patch: 'delete' } }), ...sorted(taints) },
  });
  const apiServer = document('KubeAPIServerConfig', { certExtraSANs: apiServerSans(settings), extraArgs: TOKEN_ARGS });
  return [
    ...(node ? [document('KubeNodeConfig', node)] : []),
    document('KubeNetworkConfig', { podSubnets: cluster.podCidrs, serviceSubnets: cluster.serviceCidrs }),
    ...(controlPlane ? [apiServer] : []),
  ];
}
