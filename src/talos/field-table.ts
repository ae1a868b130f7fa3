// The fields that Talos decodes, deprecated ones too, as its config types declare them at v1.11.6, v1.12.11, v1.13.9
// and v1.14.0-rc.1. An entry is `name`, or `name:type`, and may end in the Talos minors that have it: `@13` from 1.13
// on, `@-12` up to 1.12. An entry is parsed when a patch first reaches it.
//
//   s  any scalar (the default)    b  boolean    n  number    *  anything
//   [T]  list    {T}  map with free keys    Name  one of STRUCTS    =Name  the same, and there even when unset

/** Each kind of document, with the first minor of those above that has it. `v1alpha1` is the main document. */
export const KINDS: Record<string, readonly [since: number, fields: string]> = {
  BGPInstanceConfig: [
    14,
    `name vrf localASN:n routerID routeSource advertise:[s] multipath:b maxPaths:n
    installRoutes:b importRoutes:[BGPImportRoute] neighbors:[BGPNeighbor]`,
  ],
  BlackholeRouteConfig: [13, 'name metric:n'],
  BondConfig: [
    12,
    `name hardwareAddr links:[s] bondMode miimon:n updelay:n downdelay:n useCarrier:b
    xmitHashPolicy arpInterval:n arpIpTargets:[s] nsIp6Targets:[s] arpValidate arpAllTargets
    lacpRate failOverMac adSelect adActorSysPrio:n adUserPortKey:n adLACPActive primaryReselect
    resendIGMP:n minLinks:n lpInterval:n packetsPerSlave:n numPeerNotif:n tlbLogicalLb:n
    allSlavesActive:n peerNotifDelay:n missedMax:n up:b mtu:n addresses:[Address] routes:[Route]
    multicast:b`,
  ],
  BridgeConfig: [
    12,
    `name hardwareAddr links:[s] stp:=BridgeSTP vlan:=BridgeVLAN up:b mtu:n addresses:[Address]
    routes:[Route] multicast:b`,
  ],
  CRIBaseRuntimeSpecConfig: [14, 'overrides:{*}'],
  CRICustomizationConfig: [14, 'name content'],
  ContainerConfig: [
    14,
    `name image entrypoint:[s] args:[s] workingDir runAs:ContainerRunAs environment:[s]
    mounts:[ContainerMount] security:ContainerSecurity network:ContainerNetwork
    resources:ContainerResources dependsOn:ContainerDependsOn`,
  ],
  DHCPv4Config: [12, 'name routeMetric:n ignoreHostname:b ignoreRoutes:b@14 clientIdentifier duidRaw'],
  DHCPv6Config: [12, 'name routeMetric:n ignoreHostname:b clientIdentifier duidRaw'],
  DiscoveryIdentityConfig: [14, 'clusterID clusterSecret'],
  DiscoveryServiceConfig: [14, 'name endpoint'],
  DummyLinkConfig: [12, 'name hardwareAddr up:b mtu:n addresses:[Address] routes:[Route] multicast:b'],
  EnvironmentConfig: [13, 'variables:{s}'],
  EtcFileConfig: [14, 'name mode:n contents'],
  EthernetConfig: [11, 'name features:{b} rings:EthernetRings channels:EthernetChannels wakeOnLan:[s]@12'],
  EventSinkConfig: [11, 'endpoint'],
  ExistingVolumeConfig: [11, 'name discovery:=VolumeDiscovery mount:=ExistingMount trim:Trim@14 scrub:Scrub@14'],
  ExtensionServiceConfig: [11, 'name configFiles:[ConfigFile] environment:[s]'],
  ExternalVolumeConfig: [13, 'name filesystemType mount:=ExternalMount'],
  FilesystemScrubConfig: [14, 'interval'],
  FilesystemTrimConfig: [14, 'interval'],
  HCloudVIPConfig: [12, 'name link apiToken'],
  HTTPProbeConfig: [14, 'name interval failureThreshold:n url timeout'],
  HostnameConfig: [12, 'auto hostname'],
  ImageCacheConfig: [14, 'local:=LocalImageCache'],
  ImageVerificationConfig: [13, 'rules:[ImageVerificationRule]'],
  KernelModuleConfig: [14, 'name parameters:[s]'],
  KmsgLogConfig: [11, 'name url'],
  KubeAPIServerCAConfig: [14, 'issuingCA:CertificateAndKey acceptedCAs:[s]'],
  KubeAPIServerConfig: [
    14,
    `image extraArgs:{*} env:{s} resources:=Resources apiPort:n certExtraSANs:[s] startupProbes:b`,
  ],
  KubeAdmissionControlConfig: [14, 'name configuration:{*}'],
  KubeAggregatorCAConfig: [14, 'issuingCA:CertificateAndKey acceptedCAs:[s]'],
  KubeAuditPolicyConfig: [14, 'configuration:{*}'],
  KubeAuthenticationConfig: [14, 'configuration:{*}'],
  KubeAuthorizerConfig: [14, 'name type webhook:{*}'],
  KubeClusterConfig: [14, 'clusterName endpoint'],
  KubeControllerManagerConfig: [14, 'enabled:b image extraArgs:{*} env:{s} resources:=Resources'],
  KubeCoreDNSConfig: [14, 'enabled:b image'],
  KubeCredentialProviderConfig: [14, 'configuration:{*}'],
  KubeEtcdEncryptionConfig: [14, 'config:{*}'],
  KubeExternalManifestConfig: [14, 'name headers:{s} url'],
  KubeFlannelCNIConfig: [
    14,
    `backendType backendPort:n backendMTU:n backendExtraConfig:{*} resources:=Resources
    extraArgs:[s] kubeNetworkPoliciesEnabled:b`,
  ],
  KubeInlineManifestConfig: [14, 'name manifest'],
  KubeNetworkConfig: [14, `dnsDomain podSubnets:[s] serviceSubnets:[s] nodeCIDRMaskSizeIPv4:n nodeCIDRMaskSizeIPv6:n`],
  KubeNodeConfig: [
    14,
    `skipNodeRegistration:b registerWithFQDN:b nodeIP:=NodeIP labels:{s} annotations:{s}
    taints:{s}`,
  ],
  KubePrismConfig: [14, 'port:n tlsServerName'],
  KubeProxyConfig: [14, 'enabled:b image mode config:{*} extraArgs:{*} resources:=Resources'],
  KubeSchedulerConfig: [14, 'enabled:b image config:{*} extraArgs:{*} env:{s} resources:=Resources'],
  KubeServiceAccountConfig: [14, 'issuer:=IssuerServiceAccount accepted:=AcceptedServiceAccount'],
  KubeSpanConfig: [
    13,
    `enabled:b advertiseKubernetesNetworks:b allowDownPeerBypass:b harvestExtraEndpoints:b mtu:n
    filters:KubeSpanFilters`,
  ],
  KubeSpanEndpointsConfig: [11, 'extraAnnouncedEndpoints:[s]'],
  KubeStaticPodConfig: [14, 'name pod:{*}'],
  KubeTalosAPIAccessConfig: [14, 'allowedRoles:[s] allowedKubernetesNamespaces:[s]'],
  KubeletConfig: [14, 'image config:{*} extraArgs:{*} clusterDNS:[s] defaultRuntimeSeccompProfileEnabled:b'],
  LVMLogicalVolumeConfig: [14, 'name type mirrors:n stripes:n provisioning:=LVMLogicalVolumeProvisioning'],
  LVMVolumeGroupConfig: [14, 'name provisioning:=Provisioning'],
  Layer2VIPConfig: [12, 'name link'],
  LinkAliasConfig: [12, 'name selector:=LinkSelector'],
  LinkConfig: [12, 'name up:b mtu:n addresses:[Address] routes:[Route] multicast:b'],
  NetworkDefaultActionConfig: [11, 'ingress'],
  NetworkRuleConfig: [11, 'name portSelector:=RulePortSelector ingress:[IngressRule]'],
  OOMConfig: [12, 'triggerExpression cgroupRankingExpression strictCgroupClassOrdering:b sampleInterval'],
  PCIDriverRebindConfig: [11, 'name targetDriver'],
  RAIDArrayConfig: [14, 'name level metadata provisioning:=RAIDProvisioning'],
  RawVolumeConfig: [11, 'name provisioning:=Provisioning2 encryption:=Encryption'],
  RegistryAuthConfig: [12, 'name username password auth identityToken'],
  RegistryMirrorConfig: [12, 'name endpoints:[RegistryEndpoint] skipFallback:b'],
  RegistryTLSConfig: [12, 'name clientIdentity:CertificateAndKey ca insecureSkipVerify:b'],
  ResolverConfig: [12, 'nameservers:[Nameserver] searchDomains:=SearchDomains hostDNS:=HostDNS@14'],
  RoutingRuleConfig: [13, 'name src dst table action iifName oifName fwMark:n fwMask:n'],
  SecurityProfileConfig: [14, 'workloadIsolation:b'],
  SideroLinkConfig: [11, 'apiUrl uniqueToken'],
  StaticHostConfig: [12, 'name hostnames:[s]'],
  SwapVolumeConfig: [11, 'name provisioning:=Provisioning2 encryption:=Encryption'],
  SysctlConfig: [14, 'params:{s}'],
  SysfsConfig: [14, 'params:{s}'],
  TCPProbeConfig: [13, 'name interval failureThreshold:n endpoint timeout'],
  TimeSyncConfig: [12, 'enabled:b bootTimeout ntp:NTP ptp:PTP'],
  TrustedRootsConfig: [11, 'name certificates'],
  UdevRulesConfig: [14, 'rules:[s]'],
  UnattendedInstallConfig: [14, 'reboot:b installer:=Installer provisioning:=Provisioning3'],
  UserVolumeConfig: [
    11,
    `name volumeType@12 provisioning:=Provisioning2 filesystem:=Filesystem encryption:=Encryption
    mount:=UserMount@13 trim:Trim@14 scrub:Scrub@14`,
  ],
  VLANConfig: [12, `name vlanID:n vlanMode parent up:b mtu:n addresses:[Address] routes:[Route] multicast:b`],
  VRFConfig: [13, `name hardwareAddr links:[s] table up:b mtu:n addresses:[Address] routes:[Route] multicast:b`],
  VethConfig: [14, 'name peer:=VethPeer up:b mtu:n addresses:[Address] routes:[Route] multicast:b'],
  VolumeConfig: [
    11,
    `name provisioning:=Provisioning2 filesystem:=SystemVolumeFilesystem@14
    encryption:=Encryption mount:=Mount@13 trim:Trim@14 scrub:Scrub@14`,
  ],
  WatchdogTimerConfig: [11, 'device timeout'],
  WireguardConfig: [
    12,
    `name privateKey listenPort:n firewallMark:n peers:[WireguardPeer] up:b mtu:n
    addresses:[Address] routes:[Route] multicast:b`,
  ],
  ZswapConfig: [11, 'maxPoolPercent:n shrinkerEnabled:b'],
  v1alpha1: [11, 'version debug:b persist:b machine:Machine cluster:Cluster'],
};

export const STRUCTS: Record<string, string> = {
  APIServer: `image extraArgs:{*}@13 extraArgs:{s}@-12 extraVolumes:[VolumeMount] env:{s} certSANs:[s]
    disablePodSecurityPolicy:b admissionControl:[AdmissionPlugin] auditPolicy:{*}
    resources:Resources authorizationConfig:[AuthorizationConfigAuthorizer]`,
  AcceptedServiceAccount: 'publicKeys:[s] issuers:[s] audiences:[s]',
  Address: 'address routePriority:n',
  AdminKubeconfig: 'certLifetime',
  AdmissionPlugin: 'name configuration:{*}',
  AuthorizationConfigAuthorizer: 'type name webhook:{*}',
  BGPBFD: 'transmitInterval receiveInterval detectMultiplier:n',
  BGPImportRoute: 'bgpInstance prefixes:[s]',
  BGPNeighbor: 'address link peerASN:n localASN:n passive:b holdTime bfd:BGPBFD',
  Bond: `interfaces:[s] deviceSelectors:[NetworkDeviceSelector] arpIPTarget:[s] mode xmitHashPolicy
    lacpRate adActorSystem arpValidate arpAllTargets primary primaryReselect failOverMac
    adSelect miimon:n updelay:n downdelay:n arpInterval:n resendIgmp:n minLinks:n lpInterval:n
    packetsPerSlave:n numPeerNotif:n tlbDynamicLb:n allSlavesActive:n useCarrier:b
    adActorSysPrio:n adUserPortKey:n peerNotifyDelay:n`,
  Bridge: 'interfaces:[s] stp:STP vlan:BridgeVLAN2',
  BridgePort: 'master',
  BridgeSTP: 'enabled:b',
  BridgeVLAN: 'filtering:b',
  BridgeVLAN2: 'vlanFiltering:b',
  CNI: 'name urls:[s] flannel:FlannelCNI',
  CertificateAndKey: 'cert key',
  Cluster: `id secret controlPlane:ControlPlane clusterName network:ClusterNetwork token
    aescbcEncryptionSecret secretboxEncryptionSecret ca:PEMEncodedCertificateAndKey
    acceptedCAs:[PEMEncodedCertificate] aggregatorCA:PEMEncodedCertificateAndKey
    serviceAccount:PEMEncodedKey apiServer:APIServer controllerManager:ControllerManager
    proxy:Proxy scheduler:Scheduler discovery:ClusterDiscovery etcd:Etcd coreDNS:CoreDNS
    externalCloudProvider:ExternalCloudProvider extraManifests:[s] extraManifestHeaders:{s}
    inlineManifests:[ClusterInlineManifest] adminKubeconfig:AdminKubeconfig
    allowSchedulingOnMasters:b allowSchedulingOnControlPlanes:b`,
  ClusterDiscovery: 'enabled:b registries:=DiscoveryRegistries',
  ClusterInlineManifest: 'name contents',
  ClusterNetwork: 'cni:CNI dnsDomain podSubnets:[s] serviceSubnets:[s]',
  ConfigFile: 'content mountPath',
  ContainerCapabilities: 'add:[s] drop:[s]',
  ContainerDependsOn: 'paths:[s] networks:[s] time:b containers:[s]',
  ContainerMount: 'userVolume:UserVolumeMount tmpfs:TmpfsMount hostPath:HostPathMount',
  ContainerNetwork: 'mode',
  ContainerResourceLimits: 'cpu memory',
  ContainerResources: 'limits:ContainerResourceLimits',
  ContainerRunAs: 'uid:n gid:n',
  ContainerSecurity: 'profile capabilities:ContainerCapabilities',
  ControlPlane: 'endpoint localAPIServerPort:n',
  ControllerManager: `image extraArgs:{*}@13 extraArgs:{s}@-12 extraVolumes:[VolumeMount] env:{s}
    resources:Resources`,
  CoreDNS: 'disabled:b image',
  DHCPOptions: 'routeMetric:n ipv4:b ipv6:b duidv6',
  Device: `interface deviceSelector:NetworkDeviceSelector addresses:[s] cidr routes:[Route2] bond:Bond
    bridge:Bridge bridgePort:BridgePort vlans:[Vlan] mtu:n dhcp:b ignore:b dummy:b
    dhcpOptions:DHCPOptions wireguard:DeviceWireguard vip:DeviceVIP`,
  DeviceVIP: 'ip equinixMetal:VIPEquinixMetal hcloud:VIPHCloud',
  DeviceWireguard: 'privateKey listenPort:n firewallMark:n peers:[DeviceWireguardPeer]',
  DeviceWireguardPeer: 'publicKey endpoint persistentKeepaliveInterval allowedIPs:[s]',
  DiscoveryRegistries: 'kubernetes:=RegistryKubernetes service:=RegistryService',
  DiskPartition: 'size mountpoint',
  DiskSelector: 'match',
  Encryption: `provider keys:[EncryptionKey] cipher keySize:n blockSize:n options:[s] allowDiscards:b@14`,
  Encryption2: 'provider keys:[EncryptionKey2] cipher keySize:n blockSize:n options:[s]',
  EncryptionKey: `slot:n static:EncryptionKeyStatic nodeID:EncryptionKeyNodeID kms:EncryptionKeyKMS
    tpm:EncryptionKeyTPM lockToState:b`,
  EncryptionKey2: `static:EncryptionKeyStatic nodeID:EncryptionKeyNodeID kms:EncryptionKeyKMS slot:n
    tpm:EncryptionKeyTPM2`,
  EncryptionKeyKMS: 'endpoint',
  EncryptionKeyNodeID: '',
  EncryptionKeyStatic: 'passphrase',
  EncryptionKeyTPM: 'options:EncryptionKeyTPMOptions@12 checkSecurebootStatusOnEnroll:b',
  EncryptionKeyTPM2: 'checkSecurebootStatusOnEnroll:b',
  EncryptionKeyTPMOptions: 'pcrs:[n]',
  Etcd: `image ca:PEMEncodedCertificateAndKey extraArgs:{*}@13 extraArgs:{s}@-12 subnet
    advertisedSubnets:[s] listenSubnets:[s]`,
  EthernetChannels: 'rx:n tx:n other:n combined:n',
  EthernetRings: `rx:n tx:n rx-mini:n rx-jumbo:n rx-buf-len:n cqe-size:n tx-push:b rx-push:b tx-push-buf-len:n
    tcp-data-split:b`,
  ExistingMount: 'readOnly:b disableAccessTime:b@13 secure:b@13',
  ExternalCloudProvider: 'enabled:b manifests:[s]',
  ExternalMount: 'readOnly:b disableAccessTime:b secure:b virtiofs:VirtiofsMount',
  ExtraHost: 'ip aliases:[s]',
  ExtraMount: `destination type source options:[s] uidMappings:[LinuxIDMapping]
    gidMappings:[LinuxIDMapping]`,
  Features: `rbac:b stableHostname:b kubernetesTalosAPIAccess:KubernetesTalosAPIAccess
    apidCheckExtKeyUsage:b diskQuotaSupport:b kubePrism:KubePrism hostDNS:HostDNS
    imageCache:ImageCache nodeAddressSortAlgorithm`,
  Filesystem: 'type projectQuotaSupport:b xfs:XFS@14',
  FlannelCNI: 'extraArgs:[s] kubeNetworkPoliciesEnabled:b@13',
  HostDNS: 'enabled:b forwardKubeDNSToHost:b resolveMemberNames:b',
  HostPathMount: 'source destination options:[s]',
  ImageCache: 'localEnabled:b',
  ImageKeylessVerifier: 'issuer subject subjectRegex',
  ImagePublicKeyVerifier: 'certificate',
  ImageVerificationRule: 'image skip:b deny:b keyless:ImageKeylessVerifier publicKey:ImagePublicKeyVerifier',
  IngressRule: 'subnet except',
  Install: `disk diskSelector:InstallDiskSelector extraKernelArgs:[s] image
    extensions:[InstallExtension] bootloader:b wipe:b legacyBIOSSupport:b grubUseUKICmdline:b@12`,
  InstallDiskSelector: 'size name model serial modalias uuid wwid type busPath',
  InstallExtension: 'image',
  Installer: 'image',
  IssuerServiceAccount: 'privateKey issuerURL',
  Kernel: 'modules:[KernelModule]',
  KernelModule: 'name parameters:[s]',
  KubePrism: 'enabled:b port:n',
  KubeSpanFilters: 'endpoints:[s] excludeAdvertisedNetworks:[s]',
  KubeSpanFilters2: 'endpoints:[s] excludeAdvertisedNetworks:[s]@12',
  Kubelet: `image clusterDNS:[s] extraArgs:{*}@13 extraArgs:{s}@-12 extraMounts:[ExtraMount]
    extraConfig:{*} credentialProviderConfig:{*} defaultRuntimeSeccompProfileEnabled:b
    registerWithFQDN:b nodeIP:KubeletNodeIP skipNodeRegistration:b disableManifestsDirectory:b`,
  KubeletNodeIP: 'validSubnets:[s]',
  KubernetesTalosAPIAccess: 'enabled:b allowedRoles:[s] allowedKubernetesNamespaces:[s]',
  LVMLogicalVolumeProvisioning: 'volumeGroup minSize maxSize',
  LVMVolumeSelector: 'match',
  LinkSelector: 'match',
  LinuxIDMapping: 'containerID:n hostID:n size:n',
  LocalImageCache: 'enabled:b',
  Logging: 'destinations:[LoggingDestination]',
  LoggingDestination: 'endpoint format extraTags:{s}',
  Machine: `type token ca:PEMEncodedCertificateAndKey acceptedCAs:[PEMEncodedCertificate] certSANs:[s]
    controlPlane:MachineControlPlane kubelet:Kubelet pods:[{*}] network:Network
    disks:[MachineDisk] install:Install files:[MachineFile] env:{s} time:Time sysctls:{s}
    sysfs:{s} registries:=Registries systemDiskEncryption:SystemDiskEncryption features:Features
    udev:Udev logging:Logging kernel:Kernel seccompProfiles:[MachineSeccompProfile]
    baseRuntimeSpecOverrides:{*} nodeLabels:{s} nodeAnnotations:{s} nodeTaints:{s}`,
  MachineControlPlane: 'controllerManager:MachineControllerManager scheduler:MachineScheduler',
  MachineControllerManager: 'disabled:b',
  MachineDisk: 'device partitions:[DiskPartition]',
  MachineFile: 'content permissions:n path op',
  MachineScheduler: 'disabled:b',
  MachineSeccompProfile: 'name value:{*}',
  Mount: 'secure:b disableAccessTime:b@14',
  NTP: 'servers:[s] useNTS:b@14',
  Nameserver: 'address protocol@14 tlsServerName@14',
  Network: `hostname interfaces:[Device] nameservers:[s] searchDomains:[s] extraHostEntries:[ExtraHost]
    kubespan:NetworkKubeSpan disableSearchDomain:b`,
  NetworkDeviceSelector: 'busPath hardwareAddr permanentAddr pciID driver physical:b',
  NetworkKubeSpan: `enabled:b advertiseKubernetesNetworks:b allowDownPeerBypass:b harvestExtraEndpoints:b mtu:n
    filters:KubeSpanFilters2`,
  NodeIP: 'validSubnets:[s]',
  PEMEncodedCertificate: 'crt',
  PEMEncodedCertificateAndKey: 'crt key',
  PEMEncodedKey: 'key',
  PTP: 'devices:[s]',
  Provisioning: 'volumeSelector:=LVMVolumeSelector',
  Provisioning2: 'diskSelector:=DiskSelector grow:b minSize maxSize',
  Provisioning3: 'diskSelector:=DiskSelector wipe:b',
  Proxy: 'disabled:b image mode extraArgs:{*}@13 extraArgs:{s}@-12',
  RAIDProvisioning: 'volumeSelector:=RAIDVolumeSelector',
  RAIDVolumeSelector: 'match',
  Registries: 'mirrors:{RegistryMirror} config:{Registry}',
  Registry: 'tls:RegistryTLS auth:RegistryAuth',
  RegistryAuth: 'username password auth identityToken',
  RegistryEndpoint: 'url overridePath:b',
  RegistryKubernetes: 'disabled:b',
  RegistryMirror: 'endpoints:[s] overridePath:b skipFallback:b',
  RegistryService: 'disabled:b endpoint',
  RegistryTLS: 'clientIdentity:PEMEncodedCertificateAndKey ca:* insecureSkipVerify:b',
  Resources: 'requests:{*} limits:{*}',
  Route: 'destination gateway source metric:n mtu:n table',
  Route2: 'network gateway source metric:n mtu:n',
  RulePortSelector: 'ports:[s] protocol',
  STP: 'enabled:b',
  Scheduler: `image extraArgs:{*}@13 extraArgs:{s}@-12 extraVolumes:[VolumeMount] env:{s}
    resources:Resources config:{*}`,
  Scrub: 'enabled:b interval',
  SearchDomains: 'domains:[s] disableDefault:b',
  SystemDiskEncryption: 'state:Encryption2 ephemeral:Encryption2',
  SystemVolumeFilesystem: 'xfs:XFS',
  Time: 'disabled:b servers:[s] bootTimeout',
  TmpfsMount: 'destination size options:[s]',
  Trim: 'enabled:b interval',
  Udev: 'rules:[s]',
  UserMount: 'disableAccessTime:b secure:b',
  UserVolumeMount: 'name destination options:[s]',
  VIPEquinixMetal: 'apiToken',
  VIPHCloud: 'apiToken',
  VethPeer: 'name up:b mtu:n addresses:[Address] routes:[Route] multicast:b',
  VirtiofsMount: 'tag',
  Vlan: `addresses:[s] cidr routes:[Route2] dhcp:b vlanId:n mtu:n vip:DeviceVIP
    dhcpOptions:DHCPOptions`,
  VolumeDiscovery: 'volumeSelector:=VolumeSelector',
  VolumeMount: 'hostPath mountPath readonly:b',
  VolumeSelector: 'match',
  WireguardPeer: 'publicKey presharedKey endpoint persistentKeepaliveInterval allowedIPs:[s]',
  XFS: 'minAllocationGroupSize',
};
