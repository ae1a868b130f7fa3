import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { Secrets } from '../../src';
import { blocksIn } from '../package/markdown.support';
import { generateSecrets } from '../simulator';
import { talosctl } from '../simulator/talosctl/run';
import { readConfig } from '../simulator/world/machine-config';
import { crossedTest, IS_CROSSED } from '../support/crossed';
import { eachOnce, expectUntouched, oneLine, running } from '../support/day2';
import { exportSecrets, loseState, prepareTakeover, takeOver } from '../support/recovery';
import { scratch } from './command.support';
import { secretsOf } from './lab.support';
import { commandIn } from './live.support';
import { DHCP_SETUP, interruptAt, PROPS, recoverable, STATIC_SETUP } from './recovery.support';

const NODES = ['lab-cp-1', 'lab-cp-2', 'lab-cp-3', 'lab-apps-1'];

/** A running cluster whose secrets were exported before its state was lost. */
async function orphan(setup, prepare = async (cluster) => void cluster) {
  const cluster = await running(setup, PROPS);
  await prepare(cluster);
  const app = recoverable(cluster);
  const file = join(scratch(), 'secrets.yaml');
  await exportSecrets(app, file);
  const [old, secrets] = [cluster.lab.snapshot(), secretsOf(cluster.lab)];
  loseState(app);
  const adopt = (given = {}, ...args) =>
    commandIn(cluster.lab, ['adopt', '--lost-state', '--secrets', file, ...args], given);
  return { cluster, app, file, old, secrets, adopt };
}

const essenceOf = ({ nodes, releases }) => ({
  nodes: nodes.map(({ name, uuid, disks, config, body, tpmId }) => ({
    name,
    uuid,
    disks,
    text: config?.text,
    tpm: [body.tpm_state, tpmId],
  })),
  releases: releases.map(({ name, values, version }) => ({ name, values, version })),
});

function expectUnharmed(runs) {
  for (const run of runs) {
    expectUntouched(run, NODES);
    expect(run).toMatchObject({ tokensValid: true, splitBrain: false, created: [], editedLive: [], adopted: [] });
    expect(run).toMatchObject({ foreignVolumesHarmed: [], pendingHardware: [], notReady: [] });
  }
}

async function expectDayTwo(cluster) {
  expect((await cluster.deploy({ talosVersion: 'v1.13.9', memoryMiB: 5120 })).upgraded).toEqual([...NODES].sort());
  await cluster.deploy({ controlPlane: { overrides: { 1: { rebuildRevision: '1' } } } }, { replaced: ['lab-cp-1'] });
}

crossedTest('a lost state is replaced without a change to any node, and the old one is then refused', async () => {
  // After an upgrade, a config names an older installer than the program does.
  const { cluster, app, file, old, secrets } = await orphan(STATIC_SETUP, async (each) => {
    await each.deploy({ talosVersion: 'v1.13.7' }, { secondPlan: true });
    await each.inject({ attach: { 'lab-apps-1': ['scsi1'] } });
  });
  const { lab } = cluster;
  const before = structuredClone(essenceOf(lab.world.state));
  const refusal = await cluster.refusal();
  expect(refusal).toMatch(/talos-proxmox adopt --lost-state.*docs\/recovery.md/);
  expect(refusal).not.toMatch(/destroy/i);

  await takeOver(app, file);

  expectUnharmed(app.runs);
  expect(essenceOf(lab.world.state)).toEqual(before);
  expect(app.runs.at(-1).out).toMatch(/lab-cp-1 +control plane +adopted/);
  expect(secrets.filter((secret) => app.runs.some(({ out, err }) => (out + err).includes(secret)))).toEqual([]);
  expect(await cluster.plan()).toMatchObject({ error: undefined, empty: true });
  expect(await cluster.refusal({ adopt: undefined })).toContain('[adopt-fixed]');

  const taken = lab.snapshot();
  lab.restoreState(old);
  expect(await cluster.refusal()).toMatch(/discard this one.*\[adopt-fixed\]/);
  expect(await cluster.refusal({ adopt: undefined, secrets: undefined })).toMatch(/discard this.*\[vm-id-taken\]/);
  expect(oneLine((await lab.plan(undefined, { destroy: true })).error)).toContain('Another state has taken these VMs');
  lab.restoreState(taken);

  await expectDayTwo(cluster);
});

crossedTest('an interrupted takeover resumes, and the cluster can then be destroyed', async () => {
  const { cluster, app, file, adopt } = await orphan(DHCP_SETUP);
  const before = structuredClone(essenceOf(cluster.lab.world.state));

  const stopped = await adopt(interruptAt('Importing'));
  expect(stopped).toMatchObject({ code: 2, err: expect.stringContaining('run the same command again') });
  await prepareTakeover(app, file);
  const halfway = await commandIn(cluster.lab, ['deploy', '--yes'], interruptAt('lab-cp-1: updating the VM'));
  expect(halfway.err).toContain('deploy again to resume');
  const tagged = Object.values(cluster.nodes).filter(({ vm }) => vm.tags.includes(cluster.props.adopt.stateTag));
  expect(tagged.length).toBeGreaterThan(0);
  expect(tagged.length).toBeLessThan(NODES.length);
  await app.command('deploy', '--yes');

  expectUnharmed([stopped, halfway, ...app.runs]);
  expect(essenceOf(cluster.lab.world.state)).toEqual(before);
  const resized = await cluster.deploy({ memoryMiB: 5120 });
  expect(resized.reboots).toEqual(eachOnce(NODES));
  // Proxmox refuses to delete the holder of a kept disk, as after any other deploy.
  expect((await cluster.destroy()).destroyed).toEqual([...NODES].sort());
});

test('the command refuses with the cause, and writes no state', async () => {
  const { cluster, app, file, adopt } = await orphan(DHCP_SETUP);
  const props = cluster.props;
  const refusal = async (edit = {}) => {
    app.edit(edit);
    const { code, err, events } = await adopt();
    cluster.props = props;
    expect({ code, events, hasState: existsSync(app.state) }).toEqual({ code: 1, events: [], hasState: false });
    expect(err).toContain('docs/recovery.md');
    return err;
  };
  const [own, other] = [readFileSync(file, 'utf8'), await generateSecrets('other')];

  writeFileSync(file, other);
  expect(await refusal()).toMatch(/lab-cp-1 \(.*\) does not trust these secrets/);
  writeFileSync(file, JSON.stringify({ ...parse(own), certs: { ...parse(own).certs, k8s: parse(other).certs.k8s } }));
  expect(await refusal()).toContain('lab-cp-1 has another certs.k8s.key');
  writeFileSync(file, own);

  expect(await refusal({ talosVersion: 'v1.13.9' })).toContain('runs Talos v1.13.5, and the program has v1.13.9');
  expect(await refusal({ kubernetesVersion: '1.35.1' })).toContain(
    'runs Kubernetes 1.35.0, and the program has 1.35.1',
  );
  expect(await refusal({ extensions: ['iscsi-tools'] })).toContain('runs the schematic');
  expect(await refusal({ labels: { pin: 'hunter2' } })).toMatch(/lab-apps-1 would change in machine.nodeLabels.pin\n/);
  expect(await refusal({ workers: undefined })).toContain('lab-apps-1, is not in the program');
  expect(await refusal({ clusterName: 'other' })).toContain('has the tag cluster-other');

  await cluster.inject({ kill: ['lab-cp-2'] });
  expect(await refusal()).toContain('the guest agent of lab-cp-2 does not answer');
  await cluster.inject({ stop: ['lab-cp-2'] });
  expect(await refusal()).toContain('lab-cp-2 is stopped');
  await cluster.inject({ delete: ['lab-cp-2'] });
  expect(await refusal()).toContain('lab-cp-2 has no VM');
});

crossedTest('the plan refuses what has changed since the command ran', async () => {
  const { cluster, app, file, old } = await orphan(STATIC_SETUP);
  const stateTag = cluster.nodes['lab-cp-1'].vm.tags.find((tag) => tag.startsWith('state-'));
  const guessed = { stateTag, kubernetesVersion: '1.35.0', generatedName: 'lab-00000000' };
  expect(await cluster.refusal({ adopt: guessed, secrets: Secrets.fromFile(file) })).toContain('[adopt-unchecked]');
  await prepareTakeover(app, file);

  expect(await cluster.refusal({ adopt: guessed })).toMatch(/config of lab-apps-1.*\[adopt-differs\]/);
  expect(await cluster.refusal({ memoryMiB: 5120 })).toMatch(/lab-cp-1 \(hardware.*\[adopt-differs\]/);
  await cluster.inject({ hardware: { 'lab-cp-3': { memory: [{ dedicated: 9000 }] } } });
  expect(await cluster.refusal()).toMatch(/undo the edit in Proxmox.*\[hardware-drift\]/);
  await cluster.inject({ kill: ['lab-cp-2'] });
  expect(await cluster.refusal()).toMatch(/10.0.0.12 is unreachable/);

  cluster.lab.restoreState(old);
  const notLost = await commandIn(cluster.lab, ['adopt', '--lost-state']);
  expect(notLost).toMatchObject({ code: 2, err: expect.stringContaining('the state is not lost') });
});

crossedTest('a config that differs is sent node by node with --accept-changes, also after a second loss', async () => {
  const { cluster, app, file } = await orphan(DHCP_SETUP, (each) =>
    each.deploy({ vip: each.address(10), kubernetesVersion: '1.36.0' }),
  );
  await takeOver(app, file);
  expectUnharmed(app.runs);
  loseState(app);
  app.edit({ labels: { a: 'b' } });

  await prepareTakeover(app, file, '--accept-changes');
  await app.command('deploy', '--yes');

  expect(oneLine(app.runs.at(-1).out)).toContain('4 nodes may reboot');
  expect(cluster.nodes['lab-apps-1'].machineConfiguration).toContain('a: b');
  await expectDayTwo(cluster);
});

crossedTest('after both CAs are rotated, secrets from a live config take the cluster over', async () => {
  const { cluster, app, file } = await orphan(STATIC_SETUP);
  const [before, after] = [readFileSync(file, 'utf8'), await generateSecrets('rotated')].map(
    (text) => parse(text).certs,
  );
  const pairs = ['os', 'k8s'].flatMap((ca) => ['crt', 'key'].map((part) => [before[ca][part], after[ca][part]]));
  for (const node of cluster.lab.world.nodes) {
    node.config = readConfig(pairs.reduce((text, [old, next]) => text.replaceAll(old, next), node.config.text));
  }
  const args = ['gen', 'secrets', '--from-controlplane-config', 'config', '--force', '--output-file', '-'];
  writeFileSync(file, (await talosctl(args, { config: cluster.nodes['lab-cp-1'].machineConfiguration })).stdout);

  await takeOver(app, file);

  expectUnharmed(app.runs);
  expect(cluster.lab.outputs().lab_talosconfig).toContain(after.os.crt);
  expect(await cluster.plan()).toMatchObject({ error: undefined, empty: true });
});

crossedTest('encryption that the stack itself asks for reaches the state, although the plan is empty', async () => {
  const cluster = await running({ ...DHCP_SETUP, binary: 'tofu' }, PROPS);
  const { lab } = cluster;
  const secrets = secretsOf(lab);
  const stack = join(lab.directory, 'cdk.tf.json');
  const config = JSON.parse(readFileSync(stack, 'utf8'));
  config.terraform.encryption = {
    key_provider: { pbkdf2: { main: { passphrase: 'sixteen letters or more' } } },
    method: { aes_gcm: { main: { keys: '${key_provider.pbkdf2.main}' } }, unencrypted: { before: {} } },
    state: { method: 'method.aes_gcm.main', fallback: { method: 'method.unencrypted.before' } },
  };
  writeFileSync(stack, JSON.stringify(config));

  await recoverable(cluster).command('deploy', '--yes');

  const state = readFileSync(join(lab.directory, 'terraform.tfstate'), 'utf8');
  expect(secrets.filter((secret) => state.includes(secret))).toEqual([]);
});

crossedTest("the manual's sample encrypts a state, and an encrypted one is exported and replaced", async () => {
  const { code } = blocksIn('docs/recovery.md', ['sh']).find((block) => block.code.includes('TF_ENCRYPTION'));
  const env = { STATE_PASSPHRASE: 'sixteen letters or more' };
  const sample = execFileSync('/bin/sh', ['-c', `${code}\nprintf %s "$TF_ENCRYPTION"`], { env, encoding: 'utf8' });
  const cluster = await running({ ...DHCP_SETUP, binary: 'tofu' }, PROPS);
  const [file, secrets] = [join(scratch(), 'secrets.yaml'), secretsOf(cluster.lab)];
  const app = { ...recoverable(cluster), state: join(file, '../terraform.lab.tfstate') };
  renameSync(recoverable(cluster).state, app.state);
  const leaked = () => secrets.filter((secret) => readFileSync(app.state, 'utf8').includes(secret));
  // As in an app, the backend names the file, which the command would otherwise read by itself.
  const command = (...args) => {
    const stack = join(app.folder, 'cdk.tf.json');
    const config = JSON.parse(readFileSync(stack, 'utf8'));
    config.terraform.backend = { local: { path: app.state } };
    writeFileSync(stack, JSON.stringify(config));
    return app.command(...args);
  };

  cluster.lab.env.TF_ENCRYPTION = sample;
  await command('deploy', '--yes');
  expect(leaked()).toEqual([]);
  cluster.lab.env.TF_ENCRYPTION = sample.replace(/.*unencrypted.*\n/g, '');
  await exportSecrets({ ...app, command }, file);
  expect(secrets).toContain(parse(readFileSync(file, 'utf8')).certs.os.key);
  if (!IS_CROSSED) return;

  await cluster.inject({ attach: { 'lab-apps-1': ['scsi1'] } });
  loseState(app);
  await takeOver({ ...app, command }, file);
  expectUnharmed(app.runs);
  expect(leaked()).toEqual([]);
});
