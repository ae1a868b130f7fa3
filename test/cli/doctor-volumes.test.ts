import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TerraformVariable } from 'cdktf';
import { ProxmoxCsi, TalosCluster } from '../../src';
import { holderOf } from '../../src/contract/identity';
import { blocksIn, firstBlock } from '../package/markdown.support';
import { Datacenter } from '../proxmox-api/datacenter';
import { startProxmox, TOKEN_SECRET } from '../proxmox-api/server';
import { command, scratch } from './command.support';
import { project, STATIC } from './project.support';

const TERRAFORM_ROLE = blocksIn('docs/first-cluster.md', ['sh']).find(({ code }) => code.startsWith('pveum')).code;
const CSI_ROLE = firstBlock('docs/storage.md', 'sh');
let api;
let folder;
let authority;

beforeAll(async () => {
  api = await startProxmox();
  writeFileSync((authority = join(scratch(), 'ca.pem')), api.ca);
  folder = project({
    home: (stack) => {
      const tokenSecret = new TerraformVariable(stack, 'csi', { type: 'string' }).stringValue;
      const access = { endpoint: 'https://pve.test:8006', tokenId: 'csi@pve!csi', tokenSecret };
      new TalosCluster(stack, 'lab', {
        ...STATIC,
        dataDisks: { data: { slot: 1, sizeGiB: 10, keep: true } },
        usbDevices: { stick: { slot: 0, mapping: 'zigbee' } },
        addons: [new ProxmoxCsi({ access, storageClasses: { local: { datastore: 'local-lvm' } } })],
      });
    },
  });
});
afterAll(() => api.close());

/** The findings for a datacenter with these guests, in which `script` has run. */
async function findings(
  guests = [],
  { script = CSI_ROLE, login = 'root@pam!terraform', mapped = ['pve'], jobs = [] } = {},
) {
  const datacenter = (api.datacenter = new Datacenter(['pve'], '9.1.1'));
  datacenter.access.pveum(`${script}\npveum user token add root@pam terraform --privsep 0`);
  datacenter.mappings.zigbee = mapped;
  datacenter.backupJobs.push(...jobs);
  datacenter.guests.push(...guests);
  const env = { PROXMOX_VE_ENDPOINT: api.endpoint, PROXMOX_VE_API_TOKEN: `${login}=${TOKEN_SECRET}` };
  const { out } = await command(['doctor', '--json'], folder, { ...env, SSL_CERT_FILE: authority });
  return JSON.parse(out).endpoints[0].findings.map(({ severity, message }) => `${severity}: ${message}`);
}

const nodeWith = (owner) => ({
  ...{ vmid: 201, name: 'lab-cp-1', node: 'pve', tags: 'cluster-lab;state-1;disks.0-20.1-10;disks.kept-1' },
  config: { scsi1: `local-lvm:vm-${owner}-disk-0,size=10G`, scsi2: 'local-lvm:vm-9999-pvc-1,size=1G' },
});

test("the manual's role is enough, and neither a kept disk nor the plugin's volume is a finding", async () => {
  expect(await findings([nodeWith(holderOf('lab', 'lab-cp-1', 1).vmId)])).toEqual([]);
});

test('a guest with the owner ID, a restored kept disk and a USB device on another host are errors', async () => {
  expect(await findings([nodeWith(201), { vmid: 9999, name: 'template', node: 'pve' }], { mapped: ['pve2'] })).toEqual([
    'error: USB mapping zigbee has no device on pve',
    expect.stringMatching(/^error: .*owner ID 9999 belongs to template on pve/),
    expect.stringMatching(/^error: scsi1 of lab-cp-1 is to be kept, but local-lvm:vm-201-disk-0 does not belong/),
  ]);
});

test('a backup job that lists a node by its ID is a warning', async () => {
  const node = nodeWith(holderOf('lab', 'lab-cp-1', 1).vmId);

  expect(await findings([node], { jobs: [{ id: 'nightly', vmid: '201' }] })).toEqual([
    expect.stringMatching(/^warning: in a rebuild of lab-cp-1: .* not be in the backup job nightly/),
  ]);
});

test.each(CSI_ROLE.match(/\b[A-Z]\w+(\.[A-Z]\w+)+/g))("a plugin's token without %s is an error", async (privilege) => {
  const script = CSI_ROLE.replace(new RegExp(`${privilege}\\b`), 'Pool.Audit');

  expect(await findings([], { script })).toEqual([expect.stringMatching(`^error: .*csi@pve!csi lacks ${privilege}$`)]);
});

test("a login that cannot read the plugin's privileges says so", async () => {
  const script = `${TERRAFORM_ROLE.replace('Sys.Audit', 'Pool.Audit')}\n${CSI_ROLE}`;

  expect(await findings([], { script, login: 'talos@pve!terraform' })).toContain(
    'unchecked: the privileges of the CSI plugin: reading them takes Sys.Audit on /access',
  );
});
