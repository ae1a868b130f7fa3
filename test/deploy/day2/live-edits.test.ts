// Config edits that restart API servers or kubelets, and no node.
import { ConfigPatch } from '../../../src';
import { crossedTest } from '../../support/crossed';
import {
  chart,
  CONTROL_PLANES,
  describeOneSetup,
  nodesWith,
  oneLine,
  running,
  STATIC,
  WORKERS,
} from '../../support/day2';

const WRONG = { 'no-such-flag': '1' };
const apiFlags = (extraArgs) => ({
  controlPlane: { patches: [ConfigPatch.fromObject({ cluster: { apiServer: { extraArgs } } })] },
});
const kubelet = (settings) => ConfigPatch.fromObject({ machine: { kubelet: settings } });
const FIREWALL = ConfigPatch.fromYaml(`{ apiVersion: v1alpha1, kind: NetworkDefaultActionConfig, ingress: block }
---
apiVersion: v1alpha1
kind: NetworkRuleConfig
name: talos-api
portSelector: { ports: [50000], protocol: tcp }
ingress: [{ subnet: 0.0.0.0/0 }]
`);
const onWorkers = (...patches) => ({ workers: { apps: { patches } } });
const pauses = ({ calls }) =>
  calls.filter(({ type, action }) => type === 'talos_client_configuration' && action === 'open');

describeOneSetup(STATIC, (setup) => {
  crossedTest(
    'a wrong API server flag stops at the first control plane, and a right one restarts them in turn',
    async () => {
      const cluster = await running(setup);

      const wrong = await cluster.attempt(apiFlags(WRONG));
      expect(wrong).toMatchObject({ failedIn: 'apply', maxApiServersDown: 1 });
      expect(nodesWith(wrong, 'config-applied')).toEqual(['lab-cp-1']);
      expect(await cluster.refusal()).toContain('lab_must_be_back_after_edit["lab-cp-1"]');

      const back = await cluster.deploy({ controlPlane: { patches: undefined } });
      expect(nodesWith(back, 'api-server-up')).toEqual(['lab-cp-1']);

      const right = await cluster.deploy(apiFlags({ v: '2' }));
      expect(nodesWith(right, 'api-server-up')).toEqual(CONTROL_PLANES);
      expect(right).toMatchObject({ maxApiServersDown: 1, reboots: {} });

      expect(pauses(await cluster.deploy({ labels: { a: 'b' }, kubernetesVersion: '1.35.1' }))).toEqual([]);
    },
  );

  test('a wrong kubelet flag stops at the first worker, also behind a firewall', async () => {
    const cluster = await running(setup);

    const wrong = await cluster.attempt(onWorkers(FIREWALL, kubelet({ extraArgs: WRONG })));
    expect(wrong).toMatchObject({ failedIn: 'apply', notReady: ['lab-apps-1'] });
    expect(await cluster.refusal()).toContain('lab_must_be_back_after_edit["lab-apps-1"]');

    const right = await cluster.deploy(onWorkers(FIREWALL, kubelet({ extraArgs: { v: '2' } })));
    expect(nodesWith(right, 'kubelet-up')).toEqual(WORKERS);

    // The last of a lane, with a patch of its own that also hides the Node's name.
    const patches = [kubelet({ extraArgs: WRONG, registerWithFQDN: true })];
    const own = await cluster.attempt({ workers: { apps: { patches: undefined, overrides: { 3: { patches } } } } });
    expect(own).toMatchObject({ failedIn: 'apply', notReady: ['lab-apps-3'] });
    expect(oneLine(own.error)).toContain(':10250/healthz: connection refused');
  });
});

crossedTest("the manual's ways back from a flag that has broken what every deploy needs", async () => {
  const cluster = await running(STATIC, { workers: undefined, addons: [chart('app')] });

  expect((await cluster.attempt(apiFlags(WRONG))).failedIn).toBe('apply');
  const moved = await cluster.deploy({ controlPlane: { patches: undefined }, anchorNode: 'lab-cp-2' });
  expect(moved).toMatchObject({ maxApiServersDown: 1, releases: ['app'] });

  const wrong = await cluster.attempt({ patches: [kubelet({ extraArgs: WRONG })] });
  expect(wrong).toMatchObject({ failedIn: 'apply', notReady: ['lab-cp-1'] });
  const back = await cluster.deploy({ patches: undefined, safetyChecks: false });
  expect(nodesWith(back, 'config-applied')).toEqual(['lab-cp-1']);
});
