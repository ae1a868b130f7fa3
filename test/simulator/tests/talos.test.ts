// The Talos and Helm stand-ins, called without Terraform.
import { generateKeyPairSync } from 'node:crypto';
import { talos } from '../providers/talos';
import { AGENT, AGENT_ID, cluster, document, installer, named, openSite } from './clusters.support';

const REBOOTING = [{ machine: { env: { GRPC_GO_LOG_SEVERITY_LEVEL: 'info' } } }];
const LABEL = [{ machine: { nodeLabels: { zone: 'a' } } }];

describe('a configuration', () => {
  test('with an unknown key fails when it is rendered', async () => {
    const site = await openSite();
    await expect(site.render({ patches: [{ machine: { colour: 'red' } }] })).rejects.toThrow('colour');
  });

  test.each([
    ['is invalid', { patches: [document('HostnameConfig', { hostname: 'a' })] }, "'auto' and 'hostname'"],
    ['has a Kubernetes too new for the node', { kubernetes_version: '1.37.0' }, 'not supported by Talos v1.13.9'],
    ['has a contract too new for the node', { talos_version: 'v1.14' }, 'lacks the kinds of v1.14'],
  ])('that %s renders, and the node refuses it', async (_, input, reason) => {
    const site = await openSite();
    await site.createVm(1);
    await expect(site.render(input)).resolves.toContain('kind: HostnameConfig');
    await expect(site.configure(1, input)).rejects.toThrow(reason);
    expect(site.node(1).status).toBe('maintenance');
  });

  test('for v1.14 is merged, and says that it is unchecked', async () => {
    const patches = [document('KubeFlannelCNIConfig', { $patch: 'delete' })];
    const site = await cluster(1, { talos_version: 'v1.14', patches }, { version: 'v1.14.0' });
    expect(site.node(1)).toMatchObject({ validated: false, status: 'booted' });
    expect(site.node(1).machineConfiguration).toMatch(/^# UNCHECKED/);
  });

  test.each([
    ['v1.13.9', LABEL, 0],
    ['v1.13.9', REBOOTING, 1],
    ['v1.14.0', REBOOTING, 0],
  ])('on %s with %j reboots %i times, undrained', async (version, patches, undrainedReboots) => {
    const site = await cluster(1, {}, { version });
    const figures = site.measure();
    await site.configure(1, { patches });
    expect(figures()).toMatchObject({ undrainedReboots, notReady: [] });
  });

  test('is sent whole, with its Kubernetes version, unless only that version changed', async () => {
    const site = await cluster(1);
    await site.machine(1, { ignore_kubernetes_upgrade_drift: true });
    const figures = site.measure();
    await site.machine(1, { machine_configuration: await site.render({ kubernetes_version: '1.36.0' }) });
    expect(figures().events).toEqual([]);

    await site.machine(1, {
      machine_configuration: await site.render({ kubernetes_version: '1.36.0', patches: LABEL }),
    });
    expect(figures().kubernetesBypassed).toEqual(['n1']);
  });
});

describe('an upgrade', () => {
  test('drains, reboots and uncordons, and then the configuration follows', async () => {
    const site = await cluster(1);
    await site.machine(1);
    const figures = site.measure();
    await site.machine(1, {
      image: installer('v1.14.0'),
      machine_configuration: await site.render({ patches: LABEL }),
    });
    const steps = ['upgrade-start', 'drain-end', 'reboot', 'ready', 'uncordon', 'upgrade-end', 'config-applied'];
    expect(
      figures()
        .events.map(({ event }) => event)
        .filter((event) => steps.includes(event)),
    ).toEqual(steps);
    expect(named(figures().events, 'upgrade-end')).toMatchObject([{ from: 'v1.13.9', to: 'v1.14.0' }]);
  });

  test('from 1.12 returns before the node is Ready, and is refused by an etcd of two', async () => {
    const site = await cluster(1, {}, { version: 'v1.12.6' });
    await site.machine(1);
    const figures = site.measure();
    await site.machine(1, { image: installer('v1.12.7') });
    const at = (name) => named(figures().events, name)[0].at;
    expect(at('upgrade-end')).toBeLessThan(at('ready'));

    await site.createVm(2);
    await site.configure(2);
    await expect(site.machine(1, { image: installer('v1.13.9') })).rejects.toThrow('could lose its quorum');
  });

  test('follows from another schematic at creation, where its drain fails before bootstrap', async () => {
    const site = await openSite();
    await site.createVm(1);
    await site.configure(1);
    const { id } = site.resources.talos_image_factory_schematic.create({
      schematic: `${AGENT}  extraKernelArgs: [quiet]`,
    });
    await expect(site.machine(1, { image: installer('v1.13.9', id) })).rejects.toThrow(/draining.*connection refused/);
  });

  test('down by two minors is refused', async () => {
    const site = await cluster(1, { kubernetes_version: '1.34.0' });
    await site.machine(1);
    await expect(site.machine(1, { image: installer('v1.11.6') })).rejects.toThrow('cannot be upgraded');
  });

  test('of Kubernetes takes one minor, within what Talos runs, and stops at a node that fails', async () => {
    const site = await cluster(2, { kubernetes_version: '1.34.0' });
    await expect(site.kubernetes('1.36.0')).rejects.toThrow('unsupported Kubernetes upgrade path');
    await site.inject({ failKubernetes: ['n2'] });
    await expect(site.kubernetes('1.35.0')).rejects.toThrow('on n2');
    expect([1, 2].map((n) => site.node(n).kubernetesVersion)).toEqual(['v1.35.0', 'v1.34.0']);

    await site.inject({ heal: true });
    await site.kubernetes('1.35.0');
    await site.kubernetes('1.36.0');
    await expect(site.kubernetes('1.37.0')).rejects.toThrow('not supported by Talos');
  });
});

test('an upgrade of Kubernetes asks every Node object, and writes the stock repositories', async () => {
  const kubelet = { image: 'mirror.example/kubelet:v1.35.0' };
  const site = await cluster(3, { patches: [{ machine: { kubelet } }] });
  await site.inject({ delete: ['n3'] });
  await expect(site.kubernetes('1.35.1')).rejects.toThrow('node "10.0.0.3"');

  await site.inject({ deleteNode: ['n3'] });
  await site.kubernetes('1.35.1');
  expect(site.node(1).machineConfiguration).toContain('ghcr.io/siderolabs/kubelet:v1.35.1');
  expect(site.measure()().nodeObjects).toMatchObject(Array(2).fill({ ready: true, kubeletVersion: 'v1.35.1' }));
});

test.each([
  ['v1.15.0', '1.35.0', '1.35.1', 'compatibility with version v1.15.0'],
  ['v1.14.0', '1.37.0', '1.38.0', 'unsupported Kubernetes upgrade path'],
])('on Talos %s the provider cannot take Kubernetes from %s to %s', async (version, from, to, error) => {
  const site = await cluster(1, { kubernetes_version: from, talos_version: 'v1.14' }, { version });
  await expect(site.kubernetes(to)).rejects.toThrow(error);
});

test('a live edit restarts the API server and the kubelet, and a Node keeps its first taints', async () => {
  const site = await cluster(1);
  const figures = site.measure();
  const extraArgs = { 'no-such-flag': '1' };
  const extraConfig = { registerWithTaints: [{ key: 'a', effect: 'NoSchedule' }] };
  await site.configure(1, {
    patches: [{ cluster: { apiServer: { extraArgs } }, machine: { kubelet: { extraConfig } } }],
  });

  expect(figures()).toMatchObject({ maxApiServersDown: 1, reboots: {}, nodeObjects: [{ taints: [] }] });
  expect(figures().events.map(({ event }) => event)).toEqual([
    'config-applied',
    'kubelet-down',
    'kubelet-up',
    'api-server-down',
  ]);
});

test('a gate tells only the title of a check, and gives each attempt five seconds', async () => {
  const site = await cluster(2, {}, { durations: { roundTrip: 3 } });
  const nodes = ['10.0.0.1', '10.0.0.2'];
  const query = { ...site.target(1), endpoints: nodes, control_plane_nodes: nodes };
  const gate = talos(site.world).ephemerals.talos_cluster_health(query);
  await expect(site.run(gate)).rejects.toThrow(/deadline exceeded: waiting for all nodes disk sizes$/);
});

test('an expired certificate is refused, and so is an RSA key for a kubeconfig', async () => {
  const site = await cluster(1);
  await site.inject({ expired: true });
  await expect(site.machine(1)).rejects.toThrow('expired certificate');

  const rsa = generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey.export({ type: 'pkcs1', format: 'pem' });
  const machine_secrets = { certs: { k8s: { key: btoa(rsa) } } };
  expect(() => talos(site.world).ephemerals.talos_cluster_kubeconfig({ machine_secrets })).toThrow('EC private key');
});

test('a refresh reads the version but not the schematic, and keeps the state of a dead node', async () => {
  const site = await cluster(1);
  await site.machine(1);
  const state = { ...site.machines[1], image: installer('v1.12.0', 'f'.repeat(64)) };
  const read = () => site.run(site.resources.talos_machine.read(state));
  expect((await read()).image).toBe(installer('v1.13.9', 'f'.repeat(64)));
  const pinned = { ...state, image: `${installer()}@sha256:${'a'.repeat(64)}` };
  expect((await site.run(site.resources.talos_machine.read(pinned))).image).toBe(pinned.image);

  await site.inject({ kill: ['n1'] });
  expect(await read()).toBe(state);
});

test('a node refuses the certificate of other secrets', async () => {
  const site = await cluster(1);
  const { client_configuration } = await site.run(site.resources.talos_machine_secrets.create());
  await expect(site.machine(1, { client_configuration })).rejects.toThrow('unknown authority');
});

describe('etcd', () => {
  const hostname = (name) => ({ patches: [document('HostnameConfig', { auto: 'off', hostname: name })] });

  test('gives the place of a member to a new node of its hostname, and to no other at its address', async () => {
    const site = await cluster(2);
    const rebuild = async (name) => {
      await site.inject({ delete: site.node(3) ? ['n3'] : [] });
      await site.createVm(3);
      await site.configure(3, hostname(name));
      return site.measure()();
    };
    expect(await rebuild('oak')).toMatchObject({ etcdMembers: ['n1', 'n2', 'oak'], staleEtcdMembers: [] });
    expect(await rebuild('elm')).toMatchObject({ staleEtcdMembers: ['oak'], notReady: ['n3'] });
    expect(await rebuild('oak')).toMatchObject({ staleEtcdMembers: [], notReady: [] });
  });

  test('does not let its last member leave', async () => {
    const site = await cluster(1);
    const reset = site.resources.talos_machine.delete({ ...site.target(1), on_destroy: { reset: true } });
    await expect(site.run(reset)).rejects.toThrow('cannot leave etcd');
  });

  test('is left alone by talos_cluster on a member, and started anew on a node that has not joined', async () => {
    const site = await cluster(2);
    const create = (n) => {
      const next = { ...site.target(n), control_plane_nodes: ['10.0.0.1', '10.0.0.2'] };
      return site.run(site.resources.talos_cluster.create(next, next));
    };
    const figures = site.measure();
    await create(2);
    expect(figures().splitBrain).toBe(false);

    await site.inject({ kill: ['n2'] });
    await site.createVm(3);
    await site.configure(3);
    await create(3).catch(() => {});
    expect(figures()).toMatchObject({ splitBrain: true, quorumLost: true });
  });
});

test.each([
  [AGENT, AGENT_ID],
  ['customization: {colour: red}', '376567988ad370138ad8b2698212367b8edcb69b5fd68c80be1f2ec7d603b4ba'],
  [
    'customization: {extraKernelArgs: [noapic, nolapic]}',
    '9cba8e32753f91a16c1837ab8abf356af021706ef284aef07380780177d9a06c',
  ],
])('the schematic %j gets the ID that the public factory gives it', async (schematic, id) => {
  expect((await openSite()).resources.talos_image_factory_schematic.create({ schematic })).toEqual({ id });
});

test('without a CNI no pod starts until Cilium runs, and Helm takes a silent API for a missing release', async () => {
  const site = await cluster(1, { patches: [{ cluster: { network: { cni: { name: 'none' } } } }] });
  const helm = site.helm();
  await expect(helm.install('app')).rejects.toThrow('do not start');
  await helm.install('cilium');
  expect(site.node(1).status).toBe('ready');
  await expect(helm.install('app')).rejects.toThrow('still in use');
  expect(helm.read('cilium')).not.toBeNull();

  await site.inject({ kill: ['n1'] });
  expect(helm.read('cilium')).toBeNull();
});
