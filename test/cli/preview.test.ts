import { command, scratch } from './command.support';
import { change, checks, plan, previewOf, reconfigure, reportOf, roll, update } from './plans.support';

const VM = 'proxmox_virtual_environment_vm';
const RUNNING = {
  started: true,
  tags: ['hw-1'],
  memory: [{ dedicated: 2048 }],
  disk: [{ interface: 'scsi0', size: 20 }],
};
const vm = (node, edit, more = {}) => update(VM, `lab_node_${node}`, RUNNING, edit, more);
const resize = (node) => vm(node, { memory: [{ dedicated: 4096 }], tags: ['hw-2'] });
const risks = (report) => report.clusters.flatMap((cluster) => cluster.risks.map(({ code }) => code));
const QUIET = plan([roll()]);

describe('a file that is no usable plan', () => {
  test.each([
    ['', 'is empty'],
    [
      JSON.stringify(plan([roll(), reconfigure('a', 'hunter2', '')])).replace(/(?<=hunter2).*/, ''),
      'is cut short or damaged',
    ],
    ['Terraform will perform the following actions: hunter2', 'is not a Terraform plan'],
    ['{"@level":"info"}\n{"@level":"info"}\n', 'is the log of `terraform plan -json`'],
    ['null', 'is not a Terraform plan'],
    [{ name: 'a package' }, 'is not a Terraform plan'],
    [{ version: 4, lineage: 'x', resources: [] }, 'is a state, not a plan'],
    [{ format_version: '1.0', values: {} }, 'is a state, not a plan'],
    [{ ...QUIET, format_version: '2.0' }, 'has a plan format that this command does not know'],
    [{ ...QUIET, errored: true }, 'is a plan that failed'],
    [{ ...QUIET, resource_changes: [{ address: 'a.b' }] }, 'is cut short or damaged'],
    [plan([change('aws_instance', 'web', ['create'], null, {})]), 'the plan has no TalosCluster'],
    [plan([change('terraform_data', 'dice_roll', ['create'], null, { input: 6 })]), 'the plan has no TalosCluster'],
    [Buffer.from('PK\x03\x04hunter2'), 'is cut short'],
  ])('%#: is refused without being quoted', async (content, message) => {
    const { code, out, err } = await previewOf(content);
    expect({ code, out, err }).toEqual({ code: 2, out: '', err: expect.stringContaining(message) });
    expect(err).not.toContain('hunter2');
  });

  test.each([
    [['--plan', 'nowhere'], 'nowhere does not exist'],
    [['--plan', '.'], 'is a directory'],
    [['plan.json'], 'use --plan FILE'],
    [['--plan', 'a', '--', '-destroy'], 'cannot change a saved plan'],
    [['--json', '--markdown'], 'cannot be used with'],
    [['--fail-on', 'destory'], 'Allowed choices are destroy, reboot'],
    [[], 'no cdktf.json in'],
    [['--skip-synth'], 'without --skip-synth'],
  ])('preview %j', async (args, message) => {
    expect(await command(['preview', ...args], scratch())).toEqual({
      code: 2,
      out: '',
      err: expect.stringContaining(message),
    });
  });

  test('what PowerShell writes is read', async () => {
    for (const encoding of ['utf16le', 'utf8'] as const) {
      expect((await previewOf(Buffer.from(`\ufeff${JSON.stringify(QUIET)}`, encoding))).out).toContain(
        'no node changes',
      );
    }
  });
});

describe('what is down at once', () => {
  test('workers go in as many lanes as their group has', async () => {
    const workers = ['w', 'x', 'y'];
    const report = await reportOf(
      plan([roll({ workers, maxUnavailable: 2 }), ...workers.map(resize), ...checks('workers', 'node_y')]),
    );
    expect(report.clusters[0].down).toEqual({ controlPlanes: 0, workers: 2 });
    expect(report.verdict).toBe('3 nodes roll, no control plane down, nothing destroyed');
  });

  test.each([
    ['without safety checks', { safetyChecks: false }, 'unguarded-roll'],
    ['when the plan has no health checks, whatever the tags say', {}, 'unchecked-restart'],
  ])('all restart together %s', async (_, options, code) => {
    const report = await reportOf(plan([roll(options), ...['a', 'b', 'c'].map(resize)]));
    expect(report.verdict).toBe('3 nodes roll, at most 3 control planes down, nothing destroyed');
    expect(risks(report)).toEqual(['api-outage', code]);
  });

  test('two control planes lose quorum when one restarts', async () => {
    expect(
      risks(await reportOf(plan([roll({ controlPlanes: ['a', 'b'] }), resize('a'), ...checks('node_a')]))),
    ).toEqual(['api-outage']);
  });
});

test.each([
  ['machine: {env: {A: b}}', 'v1.12.6', 'yes'],
  ['machine: {env: {A: b}}', 'v1.13.9', 'yes'],
  ['machine: {env: {A: b}}', 'v1.14.0', 'no'],
  ['machine: {features: {diskQuotaSupport: true}}', 'v1.13.9', 'yes'],
  ['machine: {features: {kubePrism: {port: 1}}}', 'v1.13.9', 'no'],
  ['machine: {sysctls: {a: b}}', 'v1.13.9', 'no'],
  ['{machine: {}, cluster: {proxy: {disabled: true}}}', 'v1.13.9', 'no'],
  ['machine: {}\n---\n{kind: EnvironmentConfig, variables: {A: b}}', 'v1.13.9', 'no'],
  // The text is the same, so it is the node that differs.
  ['machine: {}', 'v1.13.9', 'maybe'],
])('%j on Talos %s reboots: %s', async (after, version, reboot) => {
  const report = await reportOf(plan([roll(), reconfigure('a', 'machine: {}', after, version)]));
  expect(report.clusters[0].nodes[0]).toMatchObject({ steps: [{ kind: 'reconfigured' }], reboot });
});

test.each([
  [
    { memory: [{}] },
    { after_unknown: { memory: [{ dedicated: true }] } },
    'resized memory 2 GiB -> (known at apply); maybe rebooted',
  ],
  [{ node_name: 'hunter2' }, { after_sensitive: { node_name: true } }, 'migrated (hidden) -> (hidden)\n'],
  [{ description: 'hunter2' }, {}, 'updated description\n'],
  [{ hotplug: 'cpu' }, {}, 'updated hotplug; maybe rebooted'],
  [{ timeout_create: 5 }, {}, 'untouched'],
])('a VM edit to %j with %j reads "%s"', async (edit, marks, text) => {
  expect((await previewOf(plan([roll(), vm('a', edit, marks)]))).out).toContain(`a  control plane  ${text}`);
});

test.each([
  [['delete', 'create'], {}, 'Plan without -replace', 'the secrets'],
  [['create'], null, 'Restore the state', 'nothing'],
])('new secrets for running nodes are refused: %j', async (actions, before, advice, destroyed) => {
  const secrets = change('talos_machine_secrets', 'lab_secrets', actions, before, {});
  const configured = update('talos_machine_configuration_apply', 'lab_node_a', {}, {});
  const report = await reportOf(plan([roll(), secrets, vm('a', {}), configured]));
  const message = expect.stringContaining(advice);
  expect(report.clusters[0].risks).toEqual([{ code: 'new-secrets', refused: true, message }]);
  expect(report.verdict).toBe(`no node changes, ${destroyed} destroyed`);
  expect(risks(await reportOf(plan([roll(), secrets, vm('a', {})])))).toEqual([]);
});

describe('whose VM it is', () => {
  const kept = (name, input) => change('terraform_data', name, ['no-op'], { input }, { input });
  const records = [
    kept('lab_fixed', { at: '2026-01-02T03:04:05Z', podCidrs: '' }),
    { ...kept('lab_nodes', { macAddress: '02:01' }), address: 'terraform_data.lab_nodes["a"]' },
  ];
  const own = { name: 'a', tags: ['state-20260102030405'], network_device: [{ mac_address: '02:01' }] };

  test.each([
    ['renamed by hand', { name: 'b' }, ['update'], false],
    ['a clone that was never tagged', { tags: [], started: false, clone: [{ vm_id: 9 }] }, ['delete', 'create'], false],
    ["someone else's, and edited", { name: 'nas', tags: [] }, ['update'], true],
    ["another state's, and rebuilt", { tags: ['state-1'] }, ['delete', 'create'], true],
    ['a copy of a node', { name: 'b', network_device: [{ mac_address: 'BC:24' }] }, ['delete'], true],
  ])('%s', async (_, found, actions, foreign) => {
    const report = await reportOf(
      plan([roll(), ...records, change(VM, 'lab_node_a', actions, { ...own, ...found }, own)]),
    );
    expect(risks(report).includes('foreign-vm')).toBe(foreign);
  });

  test('a removal that stopped halfway still names its node', async () => {
    const changes = [roll({ controlPlanes: ['b'] }), ...records, change(VM, 'lab_node_a', ['delete'], own, null)];
    expect((await reportOf(plan(changes))).verdict).toBe('1 node removed, no control plane down, 1 VM destroyed');
  });
});

test.each([
  [1, []],
  [20, ['stale-plan']],
])('a saved plan that makes a VM, after %i minutes', async (minutes, codes) => {
  const timestamp = new Date(Date.now() - minutes * 60_000).toISOString();
  const content = plan([roll(), change(VM, 'lab_node_a', ['create'], null, RUNNING)], [], { timestamp });
  expect(risks(await reportOf(content))).toEqual(codes);
});

test.each([
  ['a disk', { disk: [{ interface: 'scsi0', size: 20, backup: true }] }],
  ['a NIC', { network_device: [{ bridge: 'vmbr1' }] }],
])('an edit of %s that does not stop the VM first is refused', async (_, edit) => {
  expect(risks(await reportOf(plan([roll(), vm('a', edit)])))).toEqual(['live-hardware-edit']);
});

test("the user's own resources are listed, whatever their names start with", async () => {
  const { out } = await previewOf(
    plan([
      roll(),
      change(VM, 'lab_nas', ['delete'], RUNNING, null),
      change(VM, 'lab_node_nas', ['delete', 'create'], RUNNING, RUNNING),
      update('dns_record', 'lab_api', { value: 'a', ttl: 1 }, { value: 'hunter2' }),
    ]),
  );
  expect(out).toContain(`Other resources

  proxmox_virtual_environment_vm.lab_nas       removed
  proxmox_virtual_environment_vm.lab_node_nas  replaced
  dns_record.lab_api                           updated value

no node changes, 1 other resource changes, 2 other resources destroyed
`);
});

test('a cluster that goes while another comes may be a rename', async () => {
  const { before: record } = roll({ controlPlanes: ['a'] }).change;
  const content = plan([
    change('terraform_data', 'lab_roll', ['delete'], record, null),
    change(VM, 'lab_node_a', ['delete'], RUNNING, null),
    change('terraform_data', '_2nd_roll', ['create'], null, record),
  ]);
  expect((await previewOf(content)).out).toContain('Danger: If 2nd is a new ID for lab');
});

test('a chart that goes back is downgraded, and Cilium may not skip a minor', async () => {
  const release = update('helm_release', 'lab_addon_cilium', { version: '1.20.0' }, { version: '1.9.2' });
  expect((await previewOf(plan([roll(), release]))).out).toMatch(/downgraded 1.20.0 -> 1.9.2[^]*Danger: Cilium moves/);
});

test('a machine that is replaced by itself resets its node', async () => {
  const machine = { on_destroy: { reset: true } };
  const report = await reportOf(
    plan([roll(), change('talos_machine', 'lab_node_b', ['delete', 'create'], machine, machine), vm('b', {})]),
  );
  expect(risks(report)).toEqual(['node-reset']);
  expect(report.destroys).toBe(true);
});

test('a targeted plan finds the cluster in the state, and says that it is partial', async () => {
  const { change: record, ...resource } = roll();
  const report = await reportOf(
    plan([resize('a'), ...checks('node_a')], [{ ...resource, values: record.before }], { complete: false }),
  );
  expect(report.clusters[0].nodes.map(({ reboot }) => reboot)).toEqual(['yes', 'no', 'no']);
  expect(report.notes).toEqual([expect.stringContaining('-target')]);
});

test.each([
  ['nothing', [], 0, 0],
  ['a restart', [resize('a')], 0, 1],
  ['a reboot that is not sure', [vm('a', { hotplug: 'cpu' })], 0, 1],
  ['a replaced VM', [change(VM, 'lab_node_a', ['delete', 'create'], RUNNING, RUNNING)], 1, 1],
  ['a removed add-on', [change('helm_release', 'lab_addon_db', ['delete'], {}, null)], 1, 0],
  ['a VM outside the cluster', [change(VM, 'nas', ['delete'], RUNNING, null)], 1, 0],
  [
    'records and old images',
    [
      'terraform_data.lab_addons',
      'talos_image_factory_schematic.lab_image',
      'proxmox_download_file.lab_image_on_pve',
    ].map((address) => change(...address.split('.'), ['create', 'delete'], {}, {})),
    0,
    0,
  ],
])('--fail-on and %s', async (_, changes, destroy, reboot) => {
  const codeWith = async (...args) => (await previewOf(plan([roll(), ...changes]), args)).code;
  expect([await codeWith(), await codeWith('--fail-on', 'destroy'), await codeWith('--fail-on', 'reboot')]).toEqual([
    0,
    destroy,
    reboot,
  ]);
  expect(await codeWith('--fail-on', 'destroy', '--fail-on', 'reboot')).toBe(Math.max(destroy, reboot));
});

test.each([
  [{}, true, true],
  [{}, false, false],
  [{ NO_COLOR: '1' }, true, false],
  [{ FORCE_COLOR: '1' }, false, true],
  [{ FORCE_COLOR: '1', NO_COLOR: '1' }, true, false],
])('with %j and a terminal (%s), colour is %s', async (env, isTerminal, coloured) => {
  expect((await previewOf(QUIET, [], env, isTerminal)).out.includes('\x1b[')).toBe(coloured);
});

test('Markdown keeps its table whatever a value holds', async () => {
  const { out } = await previewOf(
    plan([
      roll({ controlPlanes: ['a'] }),
      vm('a', { node_name: 'x|<b>', bios: 'ovmf', tags: ['hw-2'] }),
      ...checks('node_a'),
    ]),
    ['--markdown'],
  );
  expect(out).toBe(`### Cluster lab

> [!CAUTION]
> - The Kubernetes API is down for as long as the only control plane is.

| Node | Role | Change |
| --- | --- | --- |
| a | control plane | migrated none -> x\\|\\<b>; updated bios; rebooted |

**1 node rolls, at most 1 control plane down, nothing destroyed**
`);
});
