// A remote site of three unlike hosts: dual stack, slow storage, and Tailscale to reach it.
// Set TF_VAR_tailscale_auth_key to a reusable auth key before you deploy.
import { App, TerraformStack, TerraformVariable } from 'cdktf';
import { Network, Tailscale, TalosCluster } from 'cdktf-talos-proxmox';

const app = new App();
const stack = new TerraformStack(app, 'edge');

const authKey = new TerraformVariable(stack, 'tailscale_auth_key', { type: 'string', sensitive: true });

const cluster = new TalosCluster(stack, 'edge', {
  talosVersion: 'v1.14.6',
  kubernetesVersion: '1.36.3',
  hosts: ['nuc', 'tower', 'rack'],
  hostOptions: {
    tower: { datastore: 'local-zfs' },
    rack: { bridge: 'vmbr1', datastore: 'local-zfs' },
  },
  network: Network.staticIp({
    cidr: '10.50.0.0/24',
    gateway: '10.50.0.1',
    ipv6Cidr: '2001:db8:50::/64',
    ipv6Gateway: '2001:db8:50::1',
  }),
  vip: '10.50.0.10',
  memoryMiB: 4096,
  diskOptions: { cache: 'writethrough', ssd: false, backup: false },
  controlPlane: { count: 3, firstAddress: '10.50.0.11', firstIpv6Address: '2001:db8:50::11' },
  addons: [new Tailscale({ authKey: authKey.stringValue, tags: ['tag:edge'] })],
});

// No prop covers the provider's timeouts. An override reaches any attribute of the VM.
for (const { vm } of cluster.nodes) {
  vm.addOverride('timeout_create', 3600);
  vm.addOverride('timeout_start_vm', 3600);
}

app.synth();
