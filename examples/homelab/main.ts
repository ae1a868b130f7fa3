// Six named nodes on three small hosts, with addresses that the router reserves and an ISO that is already on the NAS.
// Before the first deploy, reserve the addresses for the MACs that `talos-proxmox nodes` lists.
// docs/networking.md shows how the deploy can make the reservations itself.
import { App, TerraformStack } from 'cdktf';
import { Cilium, MetricsServer, Network, TalosCluster, TalosImage } from 'cdktf-talos-proxmox';

const app = new App();
const stack = new TerraformStack(app, 'homelab');

new TalosCluster(stack, 'home', {
  kubernetesVersion: '1.36.3',
  image: TalosImage.fromFile(stack, 'nas', {
    fileId: 'nas:iso/talos-v1.14.6-nocloud-amd64.iso',
    talosVersion: 'v1.14.6',
    installerImage:
      'factory.talos.dev/nocloud-installer/ce4c980550dd2ab1b17bbf2b08801c7eb59418eafe8f279833297925d67c7515',
  }),
  hosts: ['pve1', 'pve2', 'pve3'],
  network: Network.dhcpReserved({ cidr: '10.0.0.0/24' }),
  vip: '10.0.0.10',
  certSans: ['k8s.home.arpa'],
  controlPlane: {
    memoryMiB: 4096,
    nodes: {
      ash: { host: 'pve1', vmId: 201, address: '10.0.0.11' },
      elm: { host: 'pve2', vmId: 202, address: '10.0.0.12' },
      oak: { host: 'pve3', vmId: 203, address: '10.0.0.13', cpuCores: 4 },
    },
  },
  workers: {
    apps: {
      diskSizeGiB: 100,
      nodes: {
        fir: { host: 'pve1', vmId: 211, address: '10.0.0.21', cpuCores: 4, memoryMiB: 8192 },
        pine: { host: 'pve2', vmId: 212, address: '10.0.0.22', cpuCores: 6, memoryMiB: 12288 },
        yew: { host: 'pve3', vmId: 213, address: '10.0.0.23', cpuCores: 8, memoryMiB: 24576, diskSizeGiB: 250 },
      },
    },
  },
  addons: [
    new Cilium({ version: '1.20.0', loadBalancerRanges: ['10.0.0.80-10.0.0.99'] }),
    new MetricsServer({ version: '3.13.1', approverVersion: '1.2.14' }),
  ],
});

app.synth();
