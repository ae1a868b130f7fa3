// Three control planes on the host "pve", with addresses from DHCP and credentials from PROXMOX_VE_*.
import { App, TerraformStack } from 'cdktf';
import { TalosCluster } from 'cdktf-talos-proxmox';

const app = new App();
const stack = new TerraformStack(app, 'minimal');

new TalosCluster(stack, 'lab');

app.synth();
