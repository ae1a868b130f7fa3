// Full clones of one template on three hosts. After a power cut the control planes start first; workers balloon.
import { App, TerraformStack } from 'cdktf';
import { Network, TalosCluster, TalosImage } from 'cdktf-talos-proxmox';

const app = new App();
const stack = new TerraformStack(app, 'templates');

// The template's disk is on shared storage, so `datastore` must be shared too. A template on a host's own storage
// also works: each clone is then made there, and migrated.
const image = TalosImage.fromTemplate(stack, 'golden', {
  vmId: 9000,
  host: 'pve1',
  talosVersion: 'v1.14.6',
  installerImage:
    'factory.talos.dev/nocloud-installer/ce4c980550dd2ab1b17bbf2b08801c7eb59418eafe8f279833297925d67c7515',
});

new TalosCluster(stack, 'clones', {
  image,
  kubernetesVersion: '1.36.3',
  hosts: ['pve1', 'pve2', 'pve3'],
  datastore: 'ceph',
  network: Network.staticIp({ cidr: '10.30.0.0/24', gateway: '10.30.0.1' }),
  vip: '10.30.0.10',
  controlPlane: { count: 3, firstAddress: '10.30.0.11', startupOrder: 1 },
  workers: {
    apps: { count: 2, firstAddress: '10.30.0.21', startupOrder: 2, memoryMiB: 8192, minMemoryMiB: 4096 },
  },
});

app.synth();
