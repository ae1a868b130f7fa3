import { App, TerraformStack } from 'cdktf';
import { Network, TalosCluster } from 'cdktf-talos-proxmox';

const app = new App();
const stack = new TerraformStack(app, 'talos');

new TalosCluster(stack, 'home', {
  clusterName: 'home',
  talosVersion: 'v1.14.6', // edit and deploy to upgrade
  kubernetesVersion: '1.36.3',
  hosts: ['pve1', 'pve2', 'pve3'],
  network: Network.staticIp({ cidr: '10.0.0.0/24', gateway: '10.0.0.1' }),
  vip: '10.0.0.10',
  controlPlane: { count: 3, firstAddress: '10.0.0.11' },
  workers: { apps: { count: 3, firstAddress: '10.0.0.21' } },
});

app.synth();
