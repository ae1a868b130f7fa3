import { command, scratch } from './command.support';
import { change, plan, previewOf, reconfigure, reportOf, roll, update } from './plans.support';

const VM = 'proxmox_virtual_environment_vm';
const RUNNING = {
  started: true,
  tags: ['hw-1'],
  memory: [{ dedicated: 2048 }],
  disk: [{ interface: 'scsi0', size: 20 }],
};
const vm = (node, edit, more = {}) => update(VM, `lab_node_${node}`, RUNNING, edit, more);
const resize = (node, tag = 'hw-2') => vm(node, { memory: [{ dedicated: 4096 }], tags: [tag] });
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
    [['--skip-synth'], 'run `cdktf synth` first'],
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
    const report = await reportOf(plan([roll({ workers, maxUnavailable: 2 }), ...workers.map((name) => resize(name))]));
    expect(report.clusters[0].down).toEqual({ controlPlanes: 0, workers: 2 });
    expect(report.verdict).toBe('3 nodes roll, no control plane down, nothing destroyed');
  });

  test.each([
    ['without safety checks', { safetyChecks: false }, 'hw-2'],
    ['when hardware that was edited by hand is put back', {}, 'hw-1'],
  ])('all restart together %s', async (_, options, tag) => {
    const report = await reportOf(plan([roll(options), ...['a', 'b', 'c'].map((name) => resize(name, tag))]));
    expect(report.verdict).toBe('3 nodes roll, at most 3 control planes down, nothing destroyed');
    expect(risks(report)).toEqual(['api-outage', 'unguarded-roll']);
  });

  test('two control planes lose quorum when one restarts', async () => {
    expect(risks(await reportOf(plan([roll({ controlPlanes: ['a', 'b'] }), resize('a')])))).toEqual(['api-outage']);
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

test('new secrets are a danger, and count as destroyed', async () => {
  const report = await reportOf(
    plan([roll(), change('talos_machine_secrets', 'lab_secrets', ['delete', 'create'], {}, {})]),
  );
  expect(risks(report)).toEqual(['new-secrets']);
  expect(report.verdict).toBe('no node changes, the secrets destroyed');
});

test('a machine that is replaced by itself resets its node', async () => {
  const machine = { on_destroy: { reset: true } };
  const report = await reportOf(
    plan([roll(), change('talos_machine', 'lab_node_b', ['delete', 'create'], machine, machine)]),
  );
  expect(risks(report)).toEqual(['node-reset']);
  expect(report.destroys).toBe(true);
});

test('a targeted plan finds the cluster in the state, and says that it is partial', async () => {
  const { change: record, ...resource } = roll();
  const report = await reportOf(plan([resize('a')], [{ ...resource, values: record.before }], { complete: false }));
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
    ['terraform_data', 'proxmox_download_file'].map((type) => change(type, 'lab_image', ['create', 'delete'], {}, {})),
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
    plan([roll({ controlPlanes: ['a'] }), vm('a', { node_name: 'x|<b>', bios: 'ovmf', tags: ['hw-2'] })]),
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
