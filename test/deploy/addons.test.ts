// When add-ons install, against the health checks and each other. Every provider that needs a cluster is a stand-in.
import { Password } from '@cdktf/provider-random/lib/password';
import { AddonStage, Cilium, HelmChart, Manifests, MetricsServer, Tailscale } from '../../src';
import { synthCluster } from '../kubernetes/stack';
import { Lab, openLab } from '../simulator';
import { crossedTest } from '../support/crossed';
import { scratch } from '../support/scratch';
import { ONE_OF_EACH } from '../support/synth';

const folder = scratch();

const APPROVER = 'kubelet-csr-approver';
const DHCP = { controlPlane: { count: 1 }, workers: { apps: {} } };
const ONE_NODE = { controlPlane: { count: 1 } };

const chart = (id, props = {}) => new HelmChart(id, { repository: 'https://charts.test', version: '1.0.0', ...props });

let lab: Lab;
afterEach(() => lab.close());

async function deploy(props, addons, secondPlan = true) {
  const stack = synthCluster(folder, (secret, scope) => ({ ...props, addons: addons(secret, scope) }));
  const deployment = await lab.deploy(stack, { secondPlan });
  expect(deployment.error).toBeUndefined();
  expect(deployment.output).not.toContain('hunter2');
  expect(deployment).toMatchObject({ notReady: [], ...(secondPlan && { secondPlanEmpty: true }) });
  return deployment;
}

/** What Helm did, by release, and what the gates and nodes did after their first config. */
const steps = ({ events }) =>
  events
    .filter(({ event, first }) => /^(helm-|health-start|config-applied)/.test(event) && !first)
    .map(({ event, name }) => (event.startsWith('helm-') ? name : event));

const approved = () => {
  const { values } = lab.world.state.releases.find(({ name }) => name === APPROVER);
  return JSON.parse(values[0]);
};

describe.each(['terraform', 'tofu'])('with %s', (binary) => {
  beforeEach(async () => {
    lab = await openLab({ binary, env: { TF_VAR_secret: 'hunter2' } });
  });

  test('stages, not the list, give the order, and the approver precedes every gate', async () => {
    const operator = chart('operator');
    const objects = [{ apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'one' } }];
    const addons = [
      new Manifests('widget', { objects, after: [operator] }),
      operator,
      new MetricsServer(),
      chart('storage', { stage: AddonStage.PLATFORM, after: [new MetricsServer()] }),
      new Cilium({ loadBalancerRanges: ['10.0.0.80/28'] }),
    ];

    const order = steps(await deploy(ONE_OF_EACH, () => addons));

    expect(order.slice(0, 2)).toEqual(['cilium-load-balancer', 'cilium']);
    expect(order.slice(2, 4).sort()).toEqual([APPROVER, 'metrics-server']);
    expect(order.slice(4, 6)).toEqual(['storage', 'health-start']);
    expect(order.slice(-3)).toEqual(['health-start', 'operator', 'widget']);
  });

  test('one DHCP node comes up with Cilium, the approver and Tailscale', async () => {
    const addons = (authKey) => [new Cilium(), new MetricsServer(), new Tailscale({ authKey })];

    const deployment = await deploy(ONE_NODE, addons);

    const order = steps(deployment);
    const { addresses, kubeletAddresses, etcdAddresses, machineConfiguration } = deployment.nodes['lab-cp-1'];
    const [lease] = addresses;
    expect(order.slice(0, order.indexOf('health-start')).sort()).toEqual(['cilium', APPROVER, 'metrics-server']);
    expect(approved().providerIpPrefixes).toEqual([`${lease}/32`]);
    expect([kubeletAddresses, etcdAddresses]).toEqual([[lease], [lease]]);
    expect(machineConfiguration).toContain('TS_AUTHKEY=hunter2');
  });

  crossedTest(
    'MetricsServer joins a running cluster before its patch, learns of a new node, and leaves as the last add-on',
    async () => {
      const rotating = ({ nodes }) =>
        Object.values(nodes).map((node) => /serverTLSBootstrap/.test(node.machineConfiguration));
      await deploy(ONE_NODE, () => [], false);

      const added = await deploy(ONE_NODE, () => [new MetricsServer()], false);
      const grown = await deploy(DHCP, () => [new MetricsServer()], false);

      expect(steps(added).slice(0, 2).sort()).toEqual([APPROVER, 'metrics-server']);
      expect(added.reboots).toEqual({});
      expect(rotating(grown)).toEqual([true, true]);
      expect(steps(grown).indexOf(APPROVER)).toBe(0);
      expect(approved().providerRegex).toBe('^(lab-apps-1|lab-cp-1)$');

      const removed = await deploy(DHCP, () => []);

      expect(removed.releases).toEqual([]);
      expect(rotating(removed)).toEqual([false, false]);
    },
  );
});

crossedTest('Tailscale joins and leaves a running group, and no other node restarts', async () => {
  lab = await openLab({ env: { TF_VAR_secret: 'hunter2' } });
  await deploy(ONE_OF_EACH, () => [], false);
  // Unknown at plan, as a key from the Tailscale provider is.
  const keyFrom = (secret, stack) => `${secret}-${new Password(stack, 'key', { length: 8 }).result}`;

  const added = await deploy(ONE_OF_EACH, (...given) => [
    new Tailscale({ authKey: keyFrom(...given), groups: ['apps'] }),
  ]);
  const removed = await deploy(ONE_OF_EACH, () => [], false);

  expect([added.reboots, removed.reboots]).toEqual([{ 'lab-apps-1': 1 }, { 'lab-apps-1': 1 }]);
  expect(added.nodes['lab-apps-1'].machineConfiguration).toMatch(/TS_AUTHKEY=hunter2-.{8}/);
  expect(added.nodes['lab-apps-1'].kubeletAddresses).toEqual(['10.0.0.21']);
  expect(removed.nodes['lab-apps-1'].machineConfiguration).not.toContain('hunter2');
});
