// Six named nodes on three small hosts, with addresses that the router reserves and an ISO that is already on the NAS.
import { App, DataResource, TerraformStack } from 'cdktf';
import { Cilium, MetricsServer, Network, TalosCluster, TalosImage } from 'cdktf-talos-proxmox';

const app = new App();
const stack = new TerraformStack(app, 'homelab');

const vip = '10.0.0.10';

const cluster = new TalosCluster(stack, 'home', {
  kubernetesVersion: '1.36.3',
  image: TalosImage.fromFile(stack, 'nas', {
    fileId: 'nas:iso/talos-v1.13.9-nocloud-amd64.iso',
    talosVersion: 'v1.13.9',
    installerImage:
      'factory.talos.dev/nocloud-installer/ce4c980550dd2ab1b17bbf2b08801c7eb59418eafe8f279833297925d67c7515',
  }),
  hosts: ['pve1', 'pve2', 'pve3'],
  network: Network.dhcpReserved({ cidr: '10.0.0.0/24' }),
  vip,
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

// These terraform_data resources are placeholders: they reserve nothing and publish nothing. Put the resources of your
// router and DNS server in their place (docs/networking.md has UniFi and Technitium), or make the entries by hand.
const placeholder = (id: string, input: Record<string, string>) => new DataResource(stack, id, { input });

for (const node of cluster.nodes) {
  node.startAfter(placeholder(`reservation_${node.name}`, { mac: node.macAddress, address: node.address }));
  placeholder(`dns_${node.name}`, { name: `${node.name}.home.arpa`, address: node.address });
}
placeholder('dns_api', { name: 'k8s.home.arpa', address: vip });

app.synth();
