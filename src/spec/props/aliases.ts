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
  ...['hostname', 'address', 'ipv6Address', 'nicAddresses', 'macAddress', 'vmId', 'rebuildRevision'],
);

/** Where a prop belongs that was set at the wrong level. */
export const HINTS = { ...NESTED, ...OF_CLUSTER, ...OF_GROUP, ...OF_NODE };
