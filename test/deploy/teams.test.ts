import { TerraformOutput, TerraformDataSource, TerraformStack, Token, ref } from 'cdktf';
import ts from 'typescript';
import { Cilium, TalosTemplate } from '../../src';
import { commandIn } from '../cli/live.support';
import { blocksIn } from '../package/markdown.support';
import { startProxmox, TOKEN_SECRET } from '../proxmox-api/server';
import { crossedTest } from '../support/crossed';
import { DHCP, expectUntouched, fresh, STATIC } from '../support/day2';
import { synth } from '../support/synth';
import { inLab } from './creation.support';

const SMALL = { memoryMiB: 4096, controlPlane: { count: 1 }, workers: { apps: { count: 1 } } };

crossedTest('VMs are named and renamed while they run, and Cilium moves one minor at a time', async () => {
  const named = (vmName) => ({ controlPlane: { overrides: { 1: { vmName } } } });
  const cilium = (version) => ({ addons: [new Cilium({ version })] });
  const cluster = await fresh(STATIC, { ...SMALL, ...cilium('1.18.2') });
  await cluster.attempt(named('cp.example.com'), { secondPlan: false });

  expect(await cluster.refusal(cilium('1.20.0'))).toMatch(/cilium 1\.20 is more than one minor .*\[addon-step\]/);
  // The guards still find the VM.
  expect(await cluster.refusal({ diskSizeGiB: 15 })).toContain('A disk of lab-apps-1, lab-cp-1 would shrink');

  // The worker takes the name that the control plane's node has.
  const edit = { ...named('Cp.example.org'), workers: { apps: { overrides: { 1: { vmName: 'lab-cp-1' } } } } };
  const { file } = await cluster.plan(edit);
  const { out } = await commandIn(cluster.lab, ['preview', '--plan', file]);
  expect(out).toMatch(/lab-cp-1 .*name/);
  expect(out).not.toMatch(/Danger|reboots/);
  const renamed = await cluster.deploy({ ...edit, ...cilium('1.19.1') });
  expect(Object.keys(renamed.nodes).sort()).toEqual(['Cp.example.org', 'lab-cp-1']);

  const dropped = await cluster.deploy({
    ...named(undefined),
    workers: { apps: { overrides: undefined } },
    ...cilium('1.20.0'),
  });
  expect(Object.keys(dropped.nodes).sort()).toEqual(['lab-apps-1', 'lab-cp-1']);
  for (const change of [renamed, dropped])
    expectUntouched(
      change,
      change.events.map(({ node }) => node),
    );
  expect(await cluster.refusal(cilium('1.18.2'))).toContain('[addon-step]');
});

test('a template is made before its clones, follows an upgrade, and takes over no VM', async () => {
  const template = (talosVersion, vmId = 9000) => ({
    tokens: (stack) => ({ image: new TalosTemplate(stack, 'Golden', { vmId, host: 'pve1', talosVersion }) }),
  });
  const templateIn = ({ world }) => world.state.nodes.find(({ vmId }) => vmId === 9000);
  const cluster = await fresh(
    { ...DHCP, templates: [{ vmId: 9001, host: 'pve1', installerImage: 'a.example/talos:v1.13.5' }] },
    { ...SMALL, talosVersion: undefined },
  );
  expect(await cluster.refusal(template('v1.13.5', 9001))).toMatch(/VM ID 9001 belongs to .*\[vm-id-taken\]/);
  await cluster.deploy(template('v1.13.5'));

  const upgraded = await cluster.deploy(template('v1.13.9'));
  expect(upgraded.upgraded).toEqual(['lab-apps-1', 'lab-cp-1']);
  expect(upgraded.files).toEqual([expect.stringContaining('import/talos-v1.13.9-')]);

  const { tags } = templateIn(cluster.lab).body;
  templateIn(cluster.lab).body.tags = [];
  expect((await cluster.lab.plan(cluster.config(), { destroy: true })).error).toContain('[vm-id-taken]');
  templateIn(cluster.lab).body.tags = tags;

  // The lab counts every template as foreign.
  const foreignDestroyed = [expect.stringMatching(/^talos-v1-13-9-/)];
  expect(await cluster.destroy()).toMatchObject({ ok: true, files: [], foreignDestroyed });
});

crossedTest('a new vmId for a template deletes no VM that has taken the old one', async () => {
  const template = (vmId) => ({
    tokens: (stack) => ({ image: new TalosTemplate(stack, 'Golden', { vmId, host: 'pve1', talosVersion: 'v1.13.5' }) }),
  });
  const cluster = await fresh(DHCP, { ...SMALL, talosVersion: undefined });
  const nameAt = (id) => cluster.lab.world.state.nodes.find(({ vmId }) => vmId === id)?.name;
  await cluster.deploy(template(9000));
  await cluster.inject({ delete: [nameAt(9000)] });
  await cluster.inject({ foreign: [{ name: 'nas', vmId: 9000 }] });

  const refusal = await cluster.refusal(template(9002));
  await cluster.lab.terraform('state', 'rm', .../first run: terraform state rm (\S+) (\S+)\. /.exec(refusal).slice(1));

  expect(await cluster.deploy(template(9002))).toMatchObject({ foreignDestroyed: [], replaced: [] });
  expect([nameAt(9000), nameAt(9002)]).toEqual(['nas', expect.stringMatching(/^talos-v1-13-5-/)]);
});

test("the manual's recipe reads a link's addresses from the guest agent, and then plans empty", async () => {
  const api = await startProxmox();
  try {
    api.datacenter.access.pveum(`pveum user add read@pve
pveum role add Agent --privs VM.GuestAgent.Audit
pveum acl modify /vms --users read@pve --roles Agent
pveum user token add read@pve agent --privsep 0`);
    const config = { agent: '1', net0: 'virtio=02:00:00:00:00:01', ipconfig0: 'ip=10.0.0.11/24' };
    api.datacenter.guests.push({ vmid: 200, name: 'lab-cp-1', node: 'pve', config });

    const { code } = blocksIn('docs/teams.md', ['ts']).find((block) => block.code.includes('addressesOf'));
    const { data, output, terraform } = synth(
      { controlPlane: { count: 1, firstVmId: 200 }, outputs: false },
      (cluster, stack) => {
        const scope = { cluster, TerraformDataSource, TerraformStack, Token, ref };
        const addressesOf = new Function(
          ...Object.keys(scope),
          `${ts.transpile(code, { target: ts.ScriptTarget.ES2022 })}; return addressesOf`,
        )(...Object.values(scope));
        const value = cluster.nodes.map((node) =>
          addressesOf(stack, node, 'eth0', api.endpoint, `read@pve!agent=${TOKEN_SECRET}`),
        );
        new TerraformOutput(stack, 'found', { value });
      },
    );
    // Only the recipe's own reads run, by the real provider.
    const reads = Object.entries<{ url: string }>(data.http).filter(([, { url }]) => url.startsWith(api.endpoint));
    const http = Object.fromEntries(
      reads.map(([name, body]) => [name, { ...body, depends_on: undefined, ca_cert_pem: api.ca }]),
    );
    await inLab({ real: ['http'] }, async (lab) => {
      const required_providers = { http: terraform.required_providers.http };
      const read = await lab.deploy({ terraform: { required_providers }, data: { http }, output });
      expect([read.error, read.secondPlanEmpty]).toEqual([undefined, true]);
      expect(lab.outputs()).toEqual({ found: [['10.0.0.11']] });
    });
  } finally {
    await api.close();
  }
});
