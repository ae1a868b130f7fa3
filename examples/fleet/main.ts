// A pool of identical build workers on an imported disk. Edit `count` to scale it: each number follows from the slot.
import { App, TerraformStack } from 'cdktf';
import { ImageFormat, Network, TalosCluster } from 'cdktf-talos-proxmox';

const app = new App();
const stack = new TerraformStack(app, 'fleet');

const cluster = new TalosCluster(stack, 'ci', {
  talosVersion: 'v1.14.6',
  kubernetesVersion: '1.36.3',
  imageOptions: { format: ImageFormat.DISK },
  hosts: ['pve1', 'pve2'],
  network: Network.staticIp({ cidr: '10.40.0.0/24', gateway: '10.40.0.1' }),
  cpuType: 'host',
  startOnBoot: false,
  controlPlane: { count: 1, firstAddress: '10.40.0.10', firstVmId: 4000, memoryMiB: 4096 },
});

cluster.addNodeGroup('runners', {
  count: 4,
  nameFormat: 'runner-%02d',
  firstAddress: '10.40.0.101',
  firstMacAddress: '02:00:00:40:00:01',
  firstVmId: 4001,
  cpuCores: 8,
  memoryMiB: 16384,
  diskSizeGiB: 80,
  maxUnavailable: 2,
});

app.synth();
