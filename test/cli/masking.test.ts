import fc from 'fast-check';
import { analyse } from '../../src/cli/report/analyse';
import { judgeBy } from '../../src/cli/route/judge';
import { parsePlan } from '../../src/cli/system/plan';
import { LITERAL_PATCH } from '../../src/contract/metadata';
import { plan, previewOf, reconfigure, reportOf, roll, source } from './plans.support';
import { dump } from 'js-yaml';

const yaml = (...documents) => documents.map((document) => dump(document)).join('---\n');

/** The diff between two configs that consist of one public patch each. */
async function publicDiff(before: string, after: string, more = {}) {
  const old = source('a', [before]);
  const state = [{ ...old, address: `data.${old.type}.${old.name}`, sensitive: old.sensitive_values }];
  const json = JSON.stringify(plan([roll(), reconfigure('a', before, after)], [source('a', [after])], more));
  return analyse({ plan: parsePlan(json, 'plan'), state }, judgeBy([])).clusters[0].configDiffs[0]?.lines;
}

const PLACES = [
  (text) => ({ machine: { env: { PLAIN: text } } }),
  (text) => ({ machine: { nodeLabels: { [text]: 'x' } } }),
  (text) => ({ machine: { registries: { mirrors: { [text]: { endpoints: ['https://mirror.example.com'] } } } } }),
  (text) => ({ machine: { files: [{ path: '/var/a', content: `one\n${text}\nthree\n` }] } }),
  (text) => ({ machine: { certSANs: ['a.example.com', text] } }),
  (text) => ({ machine: { [text]: {} } }),
  (text) => ({ [text]: [] }),
  (text) => ({ apiVersion: 'v1alpha1', kind: 'ExtensionServiceConfig', name: text, environment: ['A=b'] }),
  (text) => ({ apiVersion: 'v1alpha1', kind: text }),
];

test('no part of a sensitive patch shows, old or new, wherever its secret stands', async () => {
  // Nothing about these looks like a secret, and the plan names them nowhere else.
  const secret = fc.tuple(
    fc.constantFrom('', 'a ', 'X=', 'l\n'),
    fc.stringMatching(/^qz[a-j]{1,6}$/),
    fc.constantFrom('', '.b', '\nc: d', '"'),
  );
  const side = fc.option(
    fc.tuple(fc.constantFrom(...PLACES), secret).map(([place, parts]) => yaml(place(parts.join('')))),
  );
  const open = yaml({ cluster: { network: { dnsDomain: 'open.example' } } });
  const rule = fc.asyncProperty(side, side, async (before, after) => {
    const config = (...texts) => texts.filter(Boolean).join('---\n');
    const changes = [
      roll(),
      reconfigure('a', config('version: v1alpha1\n', before), config('version: v1alpha1\n', open, after)),
    ];
    const content = plan(changes, [source('a', [open, after ?? ''], [false, true])]);
    for (const format of [[], ['--json'], ['--markdown']]) {
      const { code, out, err } = await previewOf(content, format);
      expect(code).toBe(0);
      expect(out + err).not.toContain('qz');
      expect(out).toContain('+ cluster.network.dnsDomain: open.example');
    }
  });
  await fc.assert(rule, { seed: 1, numRuns: 80 });
});

test.each([
  ['numbers and switches', { config_patches: [true] }],
  ['a list that is marked as a whole', { config_patches: true }],
  ['a data source without marks', undefined],
])('nothing shows of %s', async (_, marks) => {
  const after = yaml({ machine: { kubelet: { extraConfig: { maxPods: 7, debug: true } } } });
  const content = plan(
    [roll(), reconfigure('a', 'machine: {}', after)],
    [{ ...source('a', [after]), sensitive_values: marks }],
  );

  expect((await reportOf(content)).clusters[0].configDiffs[0].lines).toEqual([
    '+ machine.kubelet.extraConfig.(hidden): (hidden)',
    '+ machine.kubelet.extraConfig.debug: (hidden)',
  ]);
});

test('a secret that a public value replaces stays hidden, and the report says why', async () => {
  const [before, after] = ['hunter2', 'plain'].map((MODE) => yaml({ machine: { nodeLabels: { MODE } } }));
  const report = await reportOf(plan([roll(), reconfigure('a', before, after)], [source('a', [after])]));

  expect(report.clusters[0].configDiffs[0].lines).toEqual([
    '- machine.nodeLabels.MODE: (hidden)',
    '+ machine.nodeLabels.MODE: plain',
  ]);
  expect(report.notes).toEqual([expect.stringContaining('only the state tells')]);
});

test('a sensitive value that lost its mark on the way is still hidden', async () => {
  const variables = {
    variables: { v: { value: { a: 'hunter2' } } },
    configuration: { root_module: { variables: { v: { sensitive: true } } } },
  };
  const after = yaml({ machine: { nodeLabels: { A: 'is hunter2!', hunter2: 'b' } } });

  expect(await publicDiff('machine: {}', after, variables)).toEqual([
    '+ machine.nodeLabels.A: (hidden)',
    '+ machine.nodeLabels.(hidden): b',
  ]);
});

test.each([
  [{ machine: { registries: { config: { 'a.example.com': { auth: { password: 'hunter2' } } } } } }],
  [{ kind: 'RegistryAuthConfig', name: 'a.example.com', username: 'u', password: 'hunter2' }],
  [{ kind: 'ExtensionServiceConfig', name: 'tailscale', environment: ['TS_AUTHKEY=hunter2'] }],
  [{ machine: { env: { https_proxy: 'http://me:hunter2@proxy.example.com' } } }],
  [{ machine: { network: { interfaces: [{ wireguard: { privateKey: 'hunter2' } }] } } }],
  [{ machine: { files: [{ content: '[auth]\npassword = "hunter2"\n' }] } }],
  [{ machine: { pods: [{ args: ['--api-token hunter2'] }] } }],
  [{ cluster: { extraManifestHeaders: { Authorization: 'Bearer hunter2' } } }],
  [{ cluster: { inlineManifests: [{ name: 'a', contents: 'kind: Secret\nstringData:\n  a: hunter2\n' }] } }],
  [{ cluster: { extraManifestHeaders: { Authorization: 'token hunter2' } } }],
  [{ cluster: { inlineManifests: [{ contents: 'env:\n- name: DB_PASSWORD\n  value: hunter2\n' }] } }],
  [{ kind: 'ExtensionServiceConfig', name: 'a', environment: ['DB_PASS=hunter2', 'WG_PSK=hunter2'] }],
  [{ machine: { env: { a: 'me:hunter2@proxy:3128', b: 'https://me:hunter2/a@b', 'me:hunter2@proxy': 'c' } } }],
  [{ machine: { registries: { mirrors: { a: { endpoints: ['https://example.com/hunter2'] } } } } }],
])('free text is hidden, also as a literal: %j', async (document) => {
  const lines = [await publicDiff('{}', yaml(document)), await publicDiff(yaml(document), '{}')].join('\n');
  expect(lines).toContain('(hidden)');
  expect(lines).not.toContain('hunter2');
});

test('public edits read as a diff', async () => {
  const config = (swappiness, sans, line, rules) =>
    yaml(
      {
        machine: {
          sysctls: { 'vm.swappiness': swappiness },
          certSANs: sans,
          udev: { rules },
          files: [{ content: `a\n${line}\nc\n` }],
        },
      },
      { apiVersion: 'v1alpha1', kind: 'UserVolumeConfig', name: 'data', provisioning: { minSize: `${swappiness}GiB` } },
    );

  expect(
    await publicDiff(config('10', ['a', 'b'], 'old', ['x', 'y']), config('20', ['n\x1b', 'a', 'b'], 'new', ['y', 'x'])),
  ).toEqual([
    '- machine.sysctls."vm.swappiness": 10',
    '+ machine.sysctls."vm.swappiness": 20',
    '+ machine.certSANs[0]: "n\\u001b"',
    '~ machine.udev.rules: (order changes)',
    '- machine.files[0].content: (hidden)',
    '+ machine.files[0].content: (hidden)',
    '- UserVolumeConfig.data.provisioning.minSize: 10GiB',
    '+ UserVolumeConfig.data.provisioning.minSize: 20GiB',
  ]);
});

test('a concealed patch shows like any other if it has no token', async () => {
  const after = `${LITERAL_PATCH}machine: {nodeLabels: {tier: web}}`;
  const content = plan([roll(), reconfigure('a', 'machine: {}', after)], [source('a', [after], [true])]);
  expect((await previewOf(content)).out).toContain('+ machine.nodeLabels.tier: web');
});

test('an edited manifest of 1 MiB is two lines', async () => {
  const before = Array.from({ length: 50_000 }, (_, i) => `line ${i} is the old`);
  const after = before.map((line, i) => (i % 4 ? line : line.replace('old', 'new')));
  const config = (lines) => yaml({ cluster: { inlineManifests: [{ name: 'a', contents: lines.join('\n') }] } });
  expect(await publicDiff(config(before), config(after))).toEqual(
    ['-', '+'].map((sign) => `${sign} cluster.inlineManifests[0].contents: (hidden)`),
  );
});

test('a config that is no YAML is not quoted', async () => {
  const { out, err } = await previewOf(plan([roll(), reconfigure('a', 'a: b', 'a: [hunter2')]));
  expect(out).toContain('maybe rebooted');
  expect(out + err).not.toContain('hunter2');
});
