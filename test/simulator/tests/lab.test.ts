// The lab around the stand-ins: real Terraform and OpenTofu, the clock, snapshots and folders.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { generateSecrets } from '..';
import { cloudInit, installer, ISO, ref, stack, VM, withLab } from './clusters.support';

const once = { secondPlan: false };
const client_configuration = ref('talos_machine_secrets.c.client_configuration');
const machine_secrets = ref('talos_machine_secrets.c.machine_secrets');

const NIC_KEYS = 'bridge disconnected enabled firewall mac_address model mtu queues rate_limit trunks vlan_id';
const nic = Object.fromEntries(NIC_KEYS.split(' ').map((key) => [key, null]));

function oneNode({ endpoint = 'https://10.0.0.1:6443', contract = 'v1.12' } = {}) {
  const at = { node: '10.0.0.1', client_configuration };
  const vm = {
    name: 'a',
    vm_id: 100,
    node_name: 'pve',
    cdrom: { file_id: ISO },
    disk: { interface: 'scsi0', size: 20 },
  };
  const config = {
    cluster_name: 'c',
    cluster_endpoint: endpoint,
    machine_type: 'controlplane',
    machine_secrets,
    talos_version: 'v1.12',
    kubernetes_version: '1.35.0',
    config_patches: [`machine: {install: {image: "${installer()}"}}`],
  };
  const machine_configuration = ref('data.talos_machine_configuration.a.machine_configuration');
  return stack(
    {
      [VM]: { a: { ...vm, network_device: [nic], initialization: cloudInit('10.0.0.1/24') } },
      talos_machine_secrets: { c: { talos_version: contract } },
      talos_machine: {
        a: { ...at, machine_configuration, image: installer(), drain_on_upgrade: false, depends_on: [`${VM}.a`] },
      },
      talos_machine_bootstrap: { c: { ...at, depends_on: ['talos_machine.a'] } },
      talos_cluster_kubeconfig: { c: { ...at, depends_on: ['talos_machine_bootstrap.c'] } },
    },
    {
      data: { talos_machine_configuration: { a: config } },
      output: {
        server: { value: ref('talos_cluster_kubeconfig.c.kubernetes_client_configuration.host') },
        id: { value: ref('talos_machine_secrets.c.machine_secrets.cluster.id') },
      },
    },
  );
}

let saved;
beforeAll(() =>
  withLab({}, async (lab) => {
    expect(await lab.deploy(oneNode())).toMatchObject({
      error: undefined,
      created: ['a'],
      notReady: [],
      secondPlanEmpty: true,
    });
    saved = JSON.stringify(lab.snapshot());
  }),
);
const fork = (use, options = {}) => withLab({ from: JSON.parse(saved), ...options }, use);

test("OpenTofu carries on from Terraform's snapshot, and the snapshot stays as it was", async () => {
  await fork(
    async (lab) => {
      expect(await lab.plan()).toMatchObject({ ok: true, empty: true, changes: [] });
      const result = await lab.destroy();
      expect(result).toMatchObject({ ok: true, destroyed: ['a'] });
      expect((await result.planJson()).resource_changes.map(({ address }) => address)).toContain(`${VM}.a`);
    },
    { binary: 'tofu' },
  );
  await fork(async (lab) => expect(lab.nodes.a.status).toBe('ready'));
});

test('a fork of a stuck cluster goes on once it is healed', () =>
  fork(async (lab) => {
    await lab.inject({ failServices: ['a'], stop: ['a'], start: ['a'] });
    await withLab({ from: lab.snapshot() }, async (next) => {
      expect(next.nodes.a.status).toBe('booting');
      await next.inject({ heal: true });
      expect(next.nodes.a.status).toBe('ready');
    });
  }));

test('a second bootstrap times out, and an import mends the state', () =>
  fork(async (lab) => {
    await lab.terraform('state', 'rm', 'talos_machine_bootstrap.c');
    const again = await lab.deploy();
    expect(again).toMatchObject({ failedIn: 'apply', error: expect.stringContaining('AlreadyExists'), seconds: 600 });

    expect(await lab.terraform('import', 'talos_machine_bootstrap.c', 'any')).toMatchObject({ ok: true });
    expect(await lab.deploy()).toMatchObject({ ok: true, secondPlanEmpty: true, events: [] });
  }));

test('the kubeconfig keeps its first endpoint until its certificate is renewed', () =>
  fork(async (lab) => {
    await lab.deploy(oneNode({ endpoint: 'https://10.0.0.100:6443' }), once);
    expect(lab.outputs().server).toBe('https://10.0.0.1:6443');

    await lab.inject({ expiring: ['kubernetes', 'talos'] });
    expect(await lab.deploy()).toMatchObject({ ok: true, secondPlanEmpty: true });
    expect(lab.outputs().server).toBe('https://10.0.0.100:6443');
  }));

test('a higher talos_version keeps the secrets; a lower one replaces them, and locks Terraform out', () =>
  fork(async (lab) => {
    const { id } = lab.outputs();
    expect(await lab.deploy(oneNode({ contract: 'v1.13' }), once)).toMatchObject({ ok: true });
    expect(lab.outputs().id).toBe(id);

    expect((await lab.deploy(oneNode())).error).toMatch('unknown authority');
    expect(lab.outputs().id).not.toBe(id);
  }));

test("a stack's folder brings its assets, and files beside the app", async () => {
  const app = mkdtempSync(join(tmpdir(), 'app-'));
  const folder = join(app, 'cdktf.out/stacks/s');
  const secrets = await generateSecrets('imported');
  const output = { asset: { value: ref('file("assets/a.txt")') }, id: oneNode().output.id };
  const imports = [{ to: 'talos_machine_secrets.c', id: '../../../secrets.yaml' }];
  mkdirSync(join(folder, 'assets'), { recursive: true });
  writeFileSync(join(app, 'secrets.yaml'), secrets);
  writeFileSync(join(folder, 'assets/a.txt'), 'hello');
  writeFileSync(
    join(folder, 'cdk.tf.json'),
    JSON.stringify(stack({ talos_machine_secrets: { c: {} } }, { output, import: imports })),
  );
  await withLab({}, async (lab) => {
    expect(await lab.deploy(folder)).toMatchObject({ ok: true, secondPlanEmpty: true });
    expect(lab.outputs()).toEqual({ asset: 'hello', id: /id: (.*)/.exec(secrets)[1] });
  }).finally(() => rmSync(app, { recursive: true }));
});

test.each(['terraform', 'tofu'])('under %s, time stands still while a real provider computes', (binary) =>
  withLab({ binary }, async (lab) => {
    // Each password is hashed with bcrypt, and meanwhile the first VM waits for the clock.
    const slow = (depends_on) => ({ length: 8, depends_on });
    const vm = (vm_id, depends_on) => ({ name: `vm${vm_id}`, vm_id, node_name: 'pve', depends_on });
    const config = stack({
      random_password: { a: slow([]), b: slow(['random_password.a']), c: slow(['random_password.b']) },
      [VM]: { first: vm(100, []), second: vm(101, ['random_password.c']), third: vm(102, [`${VM}.first`]) },
    });
    const { calls } = await lab.deploy(config, once);
    expect(Object.fromEntries(calls.map(({ target, start }) => [target, start]))).toEqual({
      vm100: 0,
      vm101: 0,
      vm102: 4,
    });
  }),
);

test('what could reach past the simulator, and a fault that names nothing, are refused', () =>
  fork(async (lab) => {
    const provisioner = { 'local-exec': { command: 'true' } };
    await expect(lab.plan({ resource: { dns_a_record_set: { a: {} } } })).rejects.toThrow('the provider dns');
    await expect(lab.plan({ resource: { null_resource: { a: { provisioner } } } })).rejects.toThrow('provisioners');
    await expect(lab.inject({ kill: ['b'] })).rejects.toThrow('no VM is called b');
    await expect(lab.inject({ kil: ['a'] })).rejects.toThrow('no fault is called kil');
  }));
