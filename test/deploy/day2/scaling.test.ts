import { parse } from 'yaml';
import { ConfigPatch } from '../../../src';
import { crossedTest } from '../../support/crossed';
import {
  CONTROL_PLANES,
  describeOneSetup,
  DHCP,
  expectUntouched,
  NODES,
  nodesWith,
  running,
  WORKERS,
} from '../../support/day2';

const serverOf = (cluster) => parse(cluster.lab.outputs().lab_kubeconfig).clusters[0].cluster.server;

function expectKubeconfigWorks(cluster) {
  const served = Object.values(cluster.nodes).filter(
    ({ role, status }) => role === 'controlplane' && status === 'ready',
  );
  expect(served.flatMap(({ addresses }) => addresses)).toContain(new URL(serverOf(cluster)).hostname);
}

describeOneSetup(DHCP, (setup) => {
  crossedTest('new workers, a new group and a new host change no existing node, and a group leaves alone', async () => {
    const cluster = await running(setup);

    const grown = await cluster.deploy({
      hosts: ['pve4', 'pve1', 'pve2', 'pve3'],
      workers: { apps: { count: 4 }, batch: { count: 2 } },
    });
    expect(grown.created).toEqual(['lab-apps-4', 'lab-batch-1', 'lab-batch-2']);
    expectUntouched(grown, NODES);

    const shrunk = await cluster.deploy({
      workers: { apps: { count: undefined, slots: [1, 3, 4] }, batch: undefined },
    });
    expect(shrunk).toMatchObject({ destroyed: ['lab-apps-2', 'lab-batch-1', 'lab-batch-2'], undrainedRemovals: 0 });
    expectUntouched(shrunk, Object.keys(shrunk.nodes));
  });

  crossedTest('reordered groups and nodes, and a node in another group, plan no change to any node', async () => {
    const cluster = await running(setup, {
      controlPlane: { nodes: { ash: {}, elm: {}, oak: {} } },
      workers: { apps: { count: 2 }, batch: { nodes: { yew: {} } } },
    });
    const reordered = {
      controlPlane: { nodes: { oak: {}, ash: {}, elm: {} } },
      workers: { gpu: { nodes: { yew: {} } }, apps: { count: 2 } },
    };
    cluster.props = { ...cluster.props, ...reordered };

    const { changes } = await cluster.plan();

    const records = ['edited', 'rebooted["batch"]', 'rebooted["gpu"]', 'roll'];
    expect(changes.map(({ address }) => address)).toEqual(records.map((name) => `terraform_data.lab_${name}`));
  });

  crossedTest('worker groups take turns in restarts and upgrades, however they are reordered or removed', async () => {
    const [apps, batch, gpu] = [{ count: 2, maxUnavailable: 2 }, { count: 1 }, { count: 1 }];
    const cluster = await running(setup, { controlPlane: { count: 1 }, workers: { apps, gpu, batch } });
    const inTurn = ['lab-batch-1', 'lab-gpu-1'];

    const both = await cluster.deploy({ memoryMiB: 4096, talosVersion: 'v1.13.9' });
    expect(both.maxWorkersDown).toBe(2);
    expect(nodesWith(both, 'reboot').slice(3, 5)).toEqual(inTurn);
    expect(nodesWith(both, 'upgrade-start').slice(3)).toEqual(inTurn);

    // A kubelet edit replaces a record in each group, and Terraform destroys those by the old order and the new.
    cluster.props = { ...cluster.props, workers: { gpu, apps: { count: 2 } } };
    const patches = [ConfigPatch.fromObject({ machine: { kubelet: { extraArgs: { v: '2' } } } })];
    expect((await cluster.deploy({ patches })).destroyed).toEqual(['lab-batch-1']);
  });

  crossedTest('control planes go from 1 to 3, to 5 and back to 3', async () => {
    const cluster = await running(setup, { controlPlane: { count: 1 }, workers: { apps: { count: 1 } } });

    for (const count of [3, 5, 3]) {
      const before = Object.keys(cluster.nodes).slice(0, 4);
      const change = await cluster.deploy({ controlPlane: { count } });

      expect(change.etcdMembers).toEqual([1, 2, 3, 4, 5].slice(0, count).map((slot) => `lab-cp-${slot}`));
      expect(change.maxEtcdLeavesAtOnce).toBeLessThanOrEqual(1);
      expect(nodesWith(change, 'bootstrap')).toEqual([]);
      expectUntouched(change, before);
      expectKubeconfigWorks(cluster);
    }
  });

  test('the first control plane is rebuilt, and joins the etcd that is there', async () => {
    const cluster = await running(setup);

    const change = await cluster.deploy(
      { controlPlane: { overrides: { 1: { rebuildRevision: '1' } } } },
      { replaced: ['lab-cp-1'] },
    );

    expect(change.etcdMembers).toEqual(CONTROL_PLANES);
    expect(nodesWith(change, 'bootstrap')).toEqual([]);
    expectUntouched(change, NODES.slice(1));
    expectKubeconfigWorks(cluster);
  });

  test('a live worker is drained and rebuilt', async () => {
    const cluster = await running(setup);

    const change = await cluster.deploy(
      { workers: { apps: { overrides: { 2: { rebuildRevision: '1' } } } } },
      { replaced: [WORKERS[1]] },
    );

    expect(change.undrainedRemovals).toBe(0);
    expectUntouched(
      change,
      NODES.filter((name) => name !== WORKERS[1]),
    );
  });

  crossedTest('a VIP and then an endpoint are added, and service-account tokens stay valid', async () => {
    const cluster = await running(setup);
    const vip = cluster.address(5);

    expect(await cluster.deploy({ vip })).toMatchObject({ tokensValid: true, reboots: {} });
    expect(serverOf(cluster)).toBe(`https://${vip}:6443`);

    expect(await cluster.deploy({ endpoint: 'k8s.example.com' })).toMatchObject({ tokensValid: true, reboots: {} });
    expect(serverOf(cluster)).toBe('https://k8s.example.com:6443');
  });
});
