import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { startProxmox, TOKEN_SECRET } from '../proxmox-api/server';
import { contain } from '../simulator/lab/workspace';
import { crossedTest } from '../support/crossed';
import { DHCP, eachOnce, edited, expectWithinBudget, fresh, NODES, running, STATIC } from '../support/day2';
import { command, scratch } from './command.support';
import { startBackend } from './http-backend.support';
import { secretsOf } from './lab.support';
import { commandIn } from './live.support';
import { interruptAt } from './recovery.support';
import { project } from './project.support';

/** Edits the props for good, and runs the command. */
function deploy(cluster, edit = {}, given = {}, args = ['--yes']) {
  cluster.props = edited(cluster.props, edit);
  cluster.lab.load(cluster.config());
  return commandIn(cluster.lab, ['deploy', ...args], given);
}

function dependenciesOf({ lab }, type, node) {
  const { resources } = JSON.parse(readFileSync(join(lab.directory, 'terraform.tfstate'), 'utf8'));
  return resources.find((each) => each.type === type && each.name === `lab_node_${node}`).instances[0].dependencies;
}

const VM = 'proxmox_virtual_environment_vm';

test('without a terminal and without --yes it does nothing', async () => {
  const { code, err } = await command(['deploy'], scratch());

  expect({ code, err }).toEqual({ code: 2, err: expect.stringContaining('pass --yes') });
});

test("doctor's errors stop it before Terraform plans", async () => {
  const api = await startProxmox();
  const folder = project({ home: { hosts: ['nowhere'] } });
  const program = join(folder, 'terraform');
  writeFileSync(program, '#!/bin/sh\n[ "$1" != plan ]\n', { mode: 0o755 });
  writeFileSync(join(folder, 'ca.pem'), api.ca);
  api.datacenter.access.pveum('pveum user add talos@pve\npveum user token add talos@pve terraform --privsep 0');
  const env = {
    ...{ PROXMOX_VE_ENDPOINT: api.endpoint, PROXMOX_VE_API_TOKEN: `talos@pve!terraform=${TOKEN_SECRET}` },
    ...{ SSL_CERT_FILE: join(folder, 'ca.pem'), TERRAFORM_BINARY_NAME: program },
  };

  const checked = await command(['deploy', '--yes', '--skip-synth'], folder, env);
  const skipped = await command(['deploy', '--yes', '--skip-synth', '--skip-doctor'], folder, env);
  await api.close();

  expect(checked).toMatchObject({ code: 1, out: expect.stringContaining('nowhere') });
  expect(checked.err).toContain('Nothing was deployed');
  expect(skipped).toMatchObject({ code: 2, err: expect.stringContaining('plan` failed') });
});

crossedTest('a first deploy of twelve nodes is short, makes its VMs side by side, and leaves their order', async () => {
  const cluster = await fresh(DHCP, { workers: { apps: { count: 9 } } });

  const first = await deploy(cluster);

  expect(first).toMatchObject({ code: 0, notReady: [], splitBrain: false });
  expect((first.out + first.err).split('\n').length).toBeLessThanOrEqual(120);
  expect(first.out).toMatch(/lab-apps-9: creating the VM[^]*done; 0 of 12 nodes left[^]*talos-proxmox credentials/);
  const starts = first.calls.filter(({ type, action }) => type === VM && action === 'create').map(({ start }) => start);
  expect(starts).toHaveLength(12);
  expect(new Set(starts).size).toBeLessThan(6);
  expect(dependenciesOf(cluster, VM, 'lab-apps-9')).toEqual(
    expect.arrayContaining(['lab-cp-1', 'lab-cp-3', 'lab-apps-8'].map((node) => `${VM}.lab_node_${node}`)),
  );
  expect(dependenciesOf(cluster, 'talos_machine', 'lab-cp-3')).toContain('talos_machine.lab_node_lab-cp-2');
  const log = join(cluster.lab.directory, 'deploy.log');
  expect(statSync(log).mode & 0o777).toBe(0o600);
  const printed = first.out + first.err + readFileSync(log, 'utf8');
  expect(secretsOf(cluster.lab).filter((secret) => printed.includes(secret))).toEqual([]);
  expect(readdirSync(dirname(cluster.lab.directory))).toEqual(['stack']);

  // Plain Terraform goes on from that state, and takes the workers away one at a time.
  const shrunk = await cluster.deploy({ workers: { apps: { count: 6 } } });
  const deletes = shrunk.calls.filter(({ type, action }) => type === VM && action === 'delete');
  expect(deletes).toHaveLength(3);
  expect(deletes.slice(1).filter(({ start }, i) => start < deletes[i].end)).toEqual([]);
});

crossedTest('Ctrl-C in the first half leaves no cluster, and the next run makes it', async () => {
  const cluster = await fresh(STATIC);

  const stopped = await deploy(cluster, {}, interruptAt('creating the VM'));

  expect(stopped).toMatchObject({ code: 2, etcdMembers: [], err: expect.stringContaining('deploy again to resume') });
  expect(existsSync(join(cluster.lab.directory, '.terraform.tfstate.lock.info'))).toBe(false);
  // A slow answer makes the command plan again, and that plan's records have another time.
  const now = Date.now;
  const confirm = async () => Boolean(jest.spyOn(Date, 'now').mockImplementation(() => now() + 120_000));
  const resumed = await deploy(cluster, {}, { confirm }, []).finally(() => jest.restoreAllMocks());
  expect(resumed).toMatchObject({ code: 0, notReady: [], replaced: [], destroyed: [] });
  expect(resumed.err).toContain('Planning again');
  expect(dependenciesOf(cluster, VM, 'lab-apps-3')).toContain(`${VM}.lab_node_lab-apps-2`);
});

test('an upgrade is declined, refused by --fail-on, interrupted and resumed', async () => {
  const cluster = await running(STATIC);
  const untouched = { code: 1, events: [], err: expect.stringContaining('Nothing was deployed') };
  const frames = [];
  const screen = { draw: (text) => frames.push(text), clear() {}, rows: () => 24 };

  const declined = await deploy(cluster, { talosVersion: 'v1.13.9' }, { confirm: async () => false }, []);
  const tripped = await deploy(cluster, {}, {}, ['--yes', '--fail-on', 'reboot']);
  const stopped = await deploy(cluster, {}, interruptAt('lab-cp-2: done'));
  const resumed = await deploy(cluster, {}, { confirm: async () => true, screen }, []);

  expect(declined).toMatchObject({ ...untouched, out: expect.stringContaining('6 nodes roll') });
  expect(tripped).toMatchObject(untouched);
  expect(stopped.err).toMatch(/interrupted.*\nNot done: .*lab-apps-3\n/);
  expect(stopped.out).toMatch(/lab-cp-1: upgrading Talos\n.*lab-cp-1: done; 5 of 6 nodes left\n/);
  expect(resumed).toMatchObject({ code: 0, notReady: [] });
  expect({ ...stopped.reboots, ...resumed.reboots }).toEqual(eachOnce(NODES));
  for (const run of [stopped, resumed]) expect(run.maxControlPlanesDown).toBeLessThanOrEqual(1);
  expect(frames.join('\n')).toMatch(/lab-apps-3 +waiting for its turn/);
  expect(resumed.out).not.toContain('upgrading Talos');
});

crossedTest('a dead worker is named before the plan and in the failure, and its Node goes with it', async () => {
  const cluster = await running(STATIC);
  await cluster.inject({ kill: ['lab-apps-3'] });

  const failed = await deploy(cluster, { labels: { a: 'b' } });

  expect(failed.code).toBe(2);
  expect(failed.err).toMatch(/no answer from lab-apps-3 \(10.0.0.23\)[^]*Planning/);
  expect(failed.err).toMatch(/failed while checking the health of all nodes:\n/);
  expect(failed.err).toMatch(/Not answering: lab-apps-3 [^]*Next: Run `talosctl health`.*\nTerraform's log: .*log\n$/);

  await cluster.inject({ stop: ['lab-apps-3'] });
  const removed = await deploy(cluster, { workers: { apps: { count: 2 } } });

  expect(removed).toMatchObject({ code: 0, destroyed: ['lab-apps-3'] });
  expect(Object.keys(cluster.lab.world.state.nodeObjects).sort()).toEqual(NODES.slice(0, 5).sort());
  expectWithinBudget(removed, cluster.props);
});

test('a remote state has the keys before any node does, so a killed first deploy cannot lose them', async () => {
  const cluster = await fresh(STATIC, { controlPlane: { count: 1 }, workers: { apps: { count: 1 } } });
  const { directory, world } = cluster.lab;
  const configsSent = () => world.log.events.filter(({ event }) => event === 'config-applied').length;
  const sentBeforeSave = [];
  const backend = await startBackend('', (state) => {
    if (state.includes('"machine_secrets"')) sentBeforeSave.push(configsSent());
  });
  const config = edited(contain(cluster.config()), { terraform: { backend: backend.config } });
  writeFileSync(join(directory, 'cdk.tf.json'), JSON.stringify(config));

  const { code } = await commandIn(cluster.lab, ['deploy', '--yes', '--skip-doctor']).finally(backend.close);

  expect(code).toBe(0);
  expect(sentBeforeSave[0]).toBe(0);
  expect(sentBeforeSave.at(-1)).toBeGreaterThan(0);
});
