// An uninstall needs the Helm provider before anything that the release was installed after may change.
import { HelmProvider } from '../../../.gen/providers/helm/provider';
import { Release } from '../../../.gen/providers/helm/release';
import { AddonStage, ConfigPatch } from '../../../src';
import { crossedTest } from '../../support/crossed';
import { chart, describeOneSetup, DHCP, nodesWith, running, STATIC } from '../../support/day2';

const platform = chart('platform', { stage: AddonStage.PLATFORM });
const BOTH = { addons: [platform, chart('app')] };
const NONE = { addons: undefined };
const rebuild = (slot) => ({ overrides: { [slot]: { rebuildRevision: '1' } } });

describeOneSetup(DHCP, (setup) => {
  test('add-ons are removed beside a Talos upgrade', async () => {
    const cluster = await running(setup, BOTH);

    expect((await cluster.deploy({ talosVersion: 'v1.14.0', ...NONE })).releases).toEqual([]);
  });

  test.each([
    ['removed', { controlPlane: { count: 2 }, tags: ['new'], ...NONE }],
    ['rebuilt', { controlPlane: rebuild(3), ...NONE }],
  ])('no control plane is %s beside that', async (_, edit) => {
    const cluster = await running(setup, BOTH);

    expect(await cluster.refusal(edit)).toMatch(/remove or rebuild lab-cp-3 .*\[addons-with-control-planes\]/);
  });
});

crossedTest("no control plane is removed beside a resource of the user's own provider", async () => {
  const withReleases = (...names) => ({
    extend(cluster) {
      const { host, caCertificate: clusterCaCertificate } = cluster.kubernetesCredentials;
      new HelmProvider(cluster, 'helm', { kubernetes: { host, clusterCaCertificate } });
      for (const name of names) new Release(cluster, name, { name, chart: 'oci://charts.example.com/app' });
    },
  });
  const cluster = await running(STATIC);
  await cluster.deploy(withReleases('own'));
  const fewer = { controlPlane: { count: 2 } };

  expect(await cluster.refusal({ ...fewer, ...withReleases() })).toContain('[addons-with-control-planes]');

  expect((await cluster.deploy(withReleases())).releases).toEqual([]);
  expect((await cluster.deploy(fewer)).destroyed).toEqual(['lab-cp-3']);
});

crossedTest('a worker is rebuilt beside that only with static addresses', async () => {
  const edit = { workers: { apps: rebuild(2) }, ...NONE };
  const [fixed, leased] = [await running(STATIC, BOTH), await running(DHCP, BOTH)];

  expect((await fixed.deploy(edit, { replaced: ['lab-apps-2'] })).releases).toEqual([]);
  expect(await leased.refusal(edit)).toMatch(/the VM of lab-apps-2 .*\[addons-with-rebuild\]/);
});

test.each([
  ['a resize', { memoryMiB: 4096 }],
  ["a worker's removal", { tags: ['new'], workers: { apps: { count: 2 } } }],
  ['more control planes', { controlPlane: { count: 5 } }],
])('under DHCP, no add-on is removed beside %s', async (_, edit) => {
  const cluster = await running(DHCP, BOTH);

  expect(await cluster.refusal({ ...edit, ...NONE })).toContain('[addons-with-rebuild]');
});

crossedTest('the last add-on is not forgotten while the API is down', async () => {
  const cluster = await running(STATIC, BOTH);

  await cluster.inject({ kill: ['lab-cp-1'] });
  expect(await cluster.refusal(NONE)).toContain('api_must_answer_for_addons');
  await cluster.inject({ heal: true, stop: ['lab-cp-1'] });
  expect(await cluster.refusal(NONE)).toMatch(/without that change first.*\[addons-with-control-planes\]/);

  await cluster.deploy();
  expect((await cluster.deploy(NONE)).releases).toEqual([]);
});

crossedTest('under DHCP, every plan can remove an add-on beside edits of the VMs and the kubelets', async () => {
  const cluster = await running(DHCP, BOTH);
  const patches = [ConfigPatch.fromObject({ machine: { kubelet: { extraArgs: { v: '2' } } } })];
  const config = cluster.config({ tags: ['new'], patches, ...NONE });

  // Terraform orders the removals at random, and about half of its orders could end in a cycle.
  for (let plans = 0; plans < 5; plans++) expect((await cluster.lab.plan(config)).error).toBeUndefined();
});

test('no control plane is removed beside a new name of a release, which uninstalls it too', async () => {
  const cluster = await running(STATIC, BOTH);

  const addons = [platform, chart('app', { releaseName: 'other' })];

  expect(await cluster.refusal({ controlPlane: { count: 2 }, addons })).toContain('[addons-with-control-planes]');
});

crossedTest('a control plane leaves beside an upgrade of an add-on', async () => {
  const cluster = await running(DHCP, BOTH);

  const addons = [chart('app', { version: '2.0.0' }), platform];
  const change = await cluster.deploy({ controlPlane: { count: 2 }, tags: ['new'], addons });

  expect(change.destroyed).toEqual(['lab-cp-3']);
  expect(nodesWith(change, 'helm-upgrade')).toHaveLength(1);
});

test('with static addresses, add-ons are uninstalled before any node goes or restarts', async () => {
  const cluster = await running(STATIC, BOTH);

  const { events } = await cluster.deploy({ workers: { apps: { count: 2 } }, memoryMiB: 4096, ...NONE });

  const order = events
    .map(({ event }) => event)
    .filter((event) => /^(helm-uninstall|vm-destroyed|reboot)$/.test(event));
  expect(order.slice(0, 3)).toEqual(['helm-uninstall', 'helm-uninstall', 'vm-destroyed']);
});
