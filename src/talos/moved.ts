// The fields that contract v1.14 does not keep under their own name in the document that takes their section over.
// test/unit/patches/merged.test.ts holds that none is missing.

/** Where each has gone. */
export const MOVED: Record<string, string> = {
  'machine.install.disk': 'UnattendedInstallConfig.provisioning.diskSelector',
  'machine.install.diskSelector': 'UnattendedInstallConfig.provisioning.diskSelector',
  'machine.install.image': 'UnattendedInstallConfig.installer.image',
  'machine.install.wipe': 'UnattendedInstallConfig.provisioning.wipe',
  'machine.kubelet.extraConfig': 'KubeletConfig.config',
  'machine.kubelet.credentialProviderConfig': 'KubeCredentialProviderConfig.configuration',
  'machine.kubelet.nodeIP': 'KubeNodeConfig.nodeIP',
  'machine.kubelet.registerWithFQDN': 'KubeNodeConfig.registerWithFQDN',
  'machine.kubelet.skipNodeRegistration': 'KubeNodeConfig.skipNodeRegistration',
  'machine.controlPlane.controllerManager.disabled': 'KubeControllerManagerConfig.enabled',
  'machine.controlPlane.scheduler.disabled': 'KubeSchedulerConfig.enabled',
  'cluster.apiServer.certSANs': 'KubeAPIServerConfig.certExtraSANs',
  'cluster.apiServer.admissionControl': 'a KubeAdmissionControlConfig for each plugin',
  'cluster.apiServer.auditPolicy': 'KubeAuditPolicyConfig.configuration',
  'cluster.apiServer.authorizationConfig': 'a KubeAuthorizerConfig for each authorizer',
  'cluster.proxy.disabled': 'KubeProxyConfig.enabled',
  'cluster.coreDNS.disabled': 'KubeCoreDNSConfig.enabled',
};

const NO_EFFECT = 'remove it, since Talos ignores it';
const OLDER_CONTRACT = "set configContract: 'v1.13'";

/** No document has these. What to do instead. */
export const DROPPED: Record<string, string> = {
  'machine.install.extraKernelArgs': 'set imageOptions.kernelArgs',
  'machine.install.extensions': 'set extensions',
  'machine.install.bootloader': NO_EFFECT,
  'machine.install.legacyBIOSSupport': OLDER_CONTRACT,
  'machine.install.grubUseUKICmdline': OLDER_CONTRACT,
  'machine.kubelet.extraMounts': `use dataDisks, whose volumes the kubelet sees under /var/mnt, or ${OLDER_CONTRACT}`,
  'machine.kubelet.disableManifestsDirectory': `write static pods as KubeStaticPodConfig, or ${OLDER_CONTRACT}`,
  'machine.features.kubePrism.enabled':
    'remove it; to turn KubePrism off, delete KubePrismConfig with `$patch: delete`',
  'cluster.apiServer.extraVolumes': OLDER_CONTRACT,
  'cluster.apiServer.disablePodSecurityPolicy': NO_EFFECT,
  'cluster.controllerManager.extraVolumes': OLDER_CONTRACT,
  'cluster.scheduler.extraVolumes': OLDER_CONTRACT,
  'cluster.network.cni':
    'for no CNI, delete KubeFlannelCNIConfig with `$patch: delete`; for Flannel write that kind, and for a URL ' +
    'KubeExternalManifestConfig',
  'cluster.discovery.enabled': 'remove it; to turn discovery off, delete DiscoveryServiceConfig with `$patch: delete`',
  'cluster.discovery.registries': `write DiscoveryServiceConfig; for the Kubernetes registry, ${OLDER_CONTRACT}`,
};

/** What to do about a field under contract v1.14, if writing it in the new document does not help. */
export function adviceFor(field: string): string | undefined {
  if (Object.hasOwn(MOVED, field)) return `write ${MOVED[field]} instead`;
  return Object.hasOwn(DROPPED, field) ? `no document has ${field}; ${DROPPED[field]}` : undefined;
}
