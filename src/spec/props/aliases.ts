/** What other tools, or habit, call a prop. Of several candidates, the first that the struct has is meant. */
const NAMES: [meant: string[], ...typed: string[]][] = [
  [['cpuCores'], 'cpu', 'cpus', 'cores', 'vcpu', 'vcpus', 'cpuCount'],
  [['memoryMiB'], 'memory', 'ram', 'mem', 'memoryGiB', 'memoryGb', 'ramMb', 'memorySize'],
  [['minMemoryMiB'], 'balloon', 'minMemory', 'floating'],
  [['diskSizeGiB'], 'disk', 'diskSize', 'diskGb', 'diskGiB', 'bootDiskSize'],
  [['dataDisks'], 'disks', 'extraDisks', 'additionalDisks', 'volumes'],
  [['datastore'], 'storage', 'datastoreId', 'storagePool'],
  [['address', 'firstAddress'], 'ip', 'ipAddress', 'ipv4', 'ipv4Address', 'address', 'ips', 'addresses'],
  [['ipv6Address', 'firstIpv6Address'], 'ip6', 'ipv6', 'ipv6Address'],
  [['firstAddress'], 'firstIp', 'startIp', 'ipStart', 'startAddress'],
  [['macAddress', 'firstMacAddress'], 'mac', 'macAddress', 'firstMac'],
  [['vmId', 'firstVmId'], 'id', 'vmId', 'startVmId'],
  [['host', 'hosts'], 'node', 'nodeName', 'targetNode', 'proxmoxNode', 'proxmoxNodes', 'host', 'hosts'],
  [['hostname', 'nameFormat', 'clusterName'], 'name', 'namePrefix', 'prefix'],
  [['count'], 'replicas', 'size', 'instances', 'nodeCount'],
  [['vlanId'], 'vlan', 'vlanTag'],
  [['nameservers'], 'dns', 'dnsServers'],
  [['timeServers'], 'ntp', 'ntpServers'],
  [['extraNics'], 'nics', 'interfaces', 'networkDevices'],
  [['pciDevices'], 'pci', 'hostpci', 'gpu'],
  [['usbDevices'], 'usb'],
  [['cpuSockets'], 'sockets'],
  [['nicFirewall'], 'firewall'],
  [['deletionProtection'], 'preventDestroy'],
  [['firmware'], 'bios'],
  [['startOnBoot'], 'onBoot', 'autostart'],
  [['pool'], 'poolId'],
  [['talosVersion'], 'version'],
  [['kubernetesVersion'], 'k8sVersion', 'kubeVersion'],
  [['extensions'], 'systemExtensions'],
  [['labels'], 'nodeLabels'],
  [['annotations'], 'nodeAnnotations'],
  [['taints'], 'nodeTaints'],
  [['patches'], 'configPatches'],
  [['controlPlane'], 'masters', 'cp'],
  [['workers'], 'nodeGroups', 'nodePools', 'workerGroups', 'workerNodes'],
  [['vip'], 'virtualIp', 'clusterVip'],
  [['endpoint'], 'clusterEndpoint', 'apiEndpoint'],
  [['podCidrs'], 'podSubnets', 'podSubnet'],
  [['serviceCidrs'], 'serviceSubnets', 'serviceSubnet'],
  [['scheduleOnControlPlanes'], 'allowSchedulingOnControlPlanes'],
];

export const ALIASES: Record<string, string[]> = Object.fromEntries(
  NAMES.flatMap(([meant, ...typed]) => typed.map((name) => [name, meant])),
);

const hint = (fix: string, ...keys: string[]): Record<string, string> =>
  Object.fromEntries(keys.map((key) => [key, fix]));

const NESTED = {
  ...hint('set it in network: Network.staticIp({ cidr, gateway })', 'cidr', 'subnet', 'gateway'),
  ...hint('set it in network: Network.staticIp({ ipv6Cidr, ipv6Gateway })', 'ipv6Cidr', 'ipv6Gateway'),
  ...hint('set it in imageOptions', 'secureBoot', 'kernelArgs', 'architecture', 'factoryUrl', 'installerImage'),
};

const OF_CLUSTER = hint(
  'set it on the cluster',
  ...['clusterName', 'kubernetesVersion', 'configContract', 'hostOptions', 'vip', 'endpoint', 'certSans', 'addons'],
  ...['podCidrs', 'serviceCidrs', 'registryMirrors', 'anchorNode', 'acknowledgeWarnings', 'scheduleOnControlPlanes'],
);

const OF_GROUP = hint(
  'set it on a group: controlPlane, or one of workers',
  ...['count', 'slots', 'nodes', 'overrides', 'nameFormat', 'maxUnavailable'],
  ...['firstAddress', 'firstIpv6Address', 'firstVmId', 'firstMacAddress'],
);

const OF_NODE = hint(
  "set it on one node, in a group's nodes or overrides",
  ...['hostname', 'address', 'ipv6Address', 'nicAddresses', 'macAddress', 'vmId', 'vmName', 'rebuildRevision'],
);

const patch = (fields: string, ...keys: string[]) => hint(`add to patches: ConfigPatch.fromObject(${fields})`, ...keys);
const override = (args: string, ...keys: string[]) =>
  hint(`for each of cluster.nodes, call vm.addOverride(${args})`, ...keys);

const WITHOUT_PROP = {
  ...patch("{ machine: { sysctls: { 'vm.max_map_count': '262144' } } }", 'sysctls', 'sysctl'),
  ...patch("{ machine: { kernel: { modules: [{ name: 'nbd' }] } } }", 'kernelModules', 'modules'),
  ...patch('{ machine: { kubelet: { extraConfig: { maxPods: 200 } } } }', 'kubelet', 'kubeletArgs', 'maxPods'),
  ...hint(
    'add a ConfigPatch to controlPlane.patches that sets cluster.apiServer.extraArgs, such as oidc-issuer-url',
    ...['oidc', 'apiServer', 'apiServerArgs'],
  ),
  ...override("'cpu.units', 200", 'cpuUnits'),
  ...override("'cpu.limit', 2", 'cpuLimit'),
  ...override("'cpu.affinity', '0-3'", 'cpuAffinity'),
  ...override("'memory.hugepages', '2'", 'hugepages'),
  ...override("'vga.type', 'serial0'", 'vga', 'display'),
  ...override("'network_device.0.queues', 4", 'queues', 'nicQueues'),
  ...override("'hostpci.0.mdev', 'nvidia-63'", 'mdev'),
  ...override("'disk.0.file_format', 'qcow2'", 'diskFormat', 'fileFormat'),
  ...hint("set deletionProtection on the cluster, or call vm.addOverride('protection', true) for a node", 'protection'),
  ...hint("add a proxmox_haresource of your own for each node's vmId; a VM stays where a failover puts it", 'ha'),
  ...hint('add new Cilium() to addons; without it, Talos brings Flannel', 'cni', 'cilium'),
  ...hint('add new MetricsServer() to addons', 'metricsServer'),
  ...hint('add a HelmChart or Manifests to addons', 'helmCharts', 'charts', 'manifests', 'inlineManifests'),
  ...hint('call startAfter on a node, or bootstrapAfter on the cluster', 'dependsOn'),
  ...hint('Talos has no SSH and no users; reach it with talosctl', 'ssh', 'sshKeys', 'users'),
};

/** Where a prop belongs that was set at the wrong level, and what does the job of one that does not exist. */
export const HINTS = { ...WITHOUT_PROP, ...NESTED, ...OF_CLUSTER, ...OF_GROUP, ...OF_NODE };
