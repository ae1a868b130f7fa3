import fc from 'fast-check';
import { analyse } from '../../src/cli/preview/analyse';
import { parsePlan } from '../../src/cli/preview/plan';
import { plan, previewOf, reconfigure, reportOf, roll, source } from './plans.support';
import { dump } from 'js-yaml';

const yaml = (...documents) => documents.map((document) => dump(document)).join('---\n');

/** The diff between two configs that consist of one public patch each. */
function publicDiff(before: string, after: string, more = {}) {
  const old = source('a', [before]);
  const state = [{ ...old, sensitive: old.sensitive_values }];
  const json = JSON.stringify(plan([roll(), reconfigure('a', before, after)], [source('a', [after])], more));
  return analyse({ plan: parsePlan(json, 'plan'), state }, undefined).clusters[0].configDiffs[0]?.lines;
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
  const [before, after] = ['hunter2', 'plain'].map((MODE) => yaml({ machine: { env: { MODE } } }));
  const report = await reportOf(plan([roll(), reconfigure('a', before, after)], [source('a', [after])]));

  expect(report.clusters[0].configDiffs[0].lines).toEqual([
    '- machine.env.MODE: (hidden)',
    '+ machine.env.MODE: plain',
  ]);
  expect(report.notes).toEqual([expect.stringContaining('only the state tells')]);
});

test('a sensitive value that lost its mark on the way is still hidden', () => {
  const variables = {
    variables: { v: { value: { a: 'hunter2' } } },
    configuration: { root_module: { variables: { v: { sensitive: true } } } },
  };
  const after = yaml({ machine: { env: { A: 'is hunter2!', hunter2: 'b' } } });

  expect(publicDiff('machine: {}', after, variables)).toEqual([
    '+ machine.env.A: (hidden)',
    '+ machine.env.(hidden): b',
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
])('a secret written as a literal is hidden by its look: %j', (document) => {
  const lines = [...publicDiff('{}', yaml(document)), ...publicDiff(yaml(document), '{}')].join('\n');
  expect(lines).toContain('(hidden)');
  expect(lines).not.toContain('hunter2');
});

test('public edits read as a diff', () => {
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
    publicDiff(config('10', ['a', 'b'], 'old', ['x', 'y']), config('20', ['n', 'a', 'b'], 'new\x1b[2J', ['y', 'x'])),
  ).toEqual([
    '- machine.sysctls."vm.swappiness": 10',
    '+ machine.sysctls."vm.swappiness": 20',
    '+ machine.certSANs[0]: n',
    '~ machine.udev.rules: (order changes)',
    '- machine.files[0].content: |',
    '-     old',
    '+ machine.files[0].content: |',
    '+     "new\\u001b[2J"',
    '- UserVolumeConfig.data.provisioning.minSize: 10GiB',
    '+ UserVolumeConfig.data.provisioning.minSize: 20GiB',
  ]);
});

const withFile = (lines: string[]) => yaml({ machine: { files: [{ path: '/var/a', content: lines.join('\n') }] } });

test('a line that moves within a file shows', () => {
  const place = 'machine.files[0].content: |';
  const lines = publicDiff(withFile(['one', 'two', 'three']), withFile(['three', 'one', 'two']));
  expect(lines).toEqual([`- ${place}`, '-     three', `+ ${place}`, '+     three']);
});

test('of a file of 1 MiB with every fourth line changed, the first changes show and the rest are counted', () => {
  const before = Array.from({ length: 32_000 }, (_, i) => `the line with the number ${i} is old`);
  const after = before.map((line, i) => (i % 4 ? line : line.replace('old', 'new')));
  const lines = publicDiff(withFile(before), withFile(after));
  expect(lines.slice(1, 3)).toEqual([`-     ${before[0]}`, `-     ${before[4]}`]);
  expect(lines.slice(-2)).toEqual([`+     ${after[76]}`, '+     (7980 more lines)']);
});

test('a config that is no YAML is not quoted', async () => {
  const { out, err } = await previewOf(plan([roll(), reconfigure('a', 'a: b', 'a: [hunter2')]));
  expect(out).toContain('maybe rebooted');
  expect(out + err).not.toContain('hunter2');
});
