import { Token } from 'cdktf';
import { ConfigPatch } from '../../../src/model/config-patch';
import { STRUCTS } from '../../../src/talos/field-table';
import { allKinds, documentType, fieldsOf } from '../../../src/talos/fields';
import { NEWEST_TALOS_MINOR } from '../../../src/talos/versions';
import { codes, DELETE, doc, message } from './patches.support';

test('the table names only types that it has', () => {
  const types = [...['v1alpha1', ...allKinds()].map(documentType), ...Object.keys(STRUCTS)];
  const named = new Set(types.flatMap((type) => fieldsOf(type).map((field) => field.type.replace(/[[\]{}]/g, ''))));
  expect([...named].sort()).toEqual([...Object.keys(STRUCTS), 'any', 'boolean', 'number', 'text'].sort());
});

test.each([
  ['machine:\n  kubelet:\n    extraArg: {}\n', 'line 3, column 5: machine.kubelet.extraArg is no field', 'extraArgs?'],
  ['machine:\n  certSans: []\n', 'line 2, column 3: machine.certSans', 'certSANs?'],
  ['machine:\n  node_labels: {}\n', 'machine.node_labels', 'nodeLabels?'],
  ['machine:\n  nameservers: []\n', 'machine.nameservers', 'machine.network.nameservers?'],
  ['cluster:\n  kubelet: {}\n', 'cluster.kubelet', 'machine.kubelet?'],
  [
    'machine:\n  files:\n    - op: append\n    - {op: append, contents: a}\n',
    'line 4, column 20: machine.files[1].contents',
    'content?',
  ],
  [
    'debug: true\n---\napiVersion: v1alpha1\nkind: LinkConfig\nadresses: []\n',
    'line 5, column 1: LinkConfig.adresses',
    'addresses?',
  ],
  [
    'apiVersion: v1alpha1\nkind: HostNameConfig\nauto: "off"\n',
    'line 2, column 1: HostNameConfig is no kind',
    'HostnameConfig?',
  ],
  ['apiVersion: v1alpha1\nkind: UserVolume\n', 'UserVolume is no kind', 'UserVolumeConfig?'],
  ['machine:\n  tiem: {$patch: delete}\n', 'machine.tiem', 'time?'],
])('%j is refused with the name that was meant', (text, what, meant) => {
  expect(codes([text])).toHaveLength(1);
  expect(message([text])).toContain(what);
  expect(message([text])).toContain(`did you mean ${meant}`);
});

test.each(['constructor', '__proto__', 'toString'])('%s is neither a field nor a kind', (name) => {
  expect(codes([`machine:\n  ${name}: {a: 1}\n`])).toEqual(['patch-unknown-field']);
  expect(codes([doc(name)])).toEqual(['patch-unknown-kind']);
});

test('a Kubernetes object is sent to the Manifests add-on', () => {
  expect(message([{ apiVersion: 'v1', kind: 'Namespace', metadata: {} }])).toMatch(/^[^\n]*Manifests add-on[^\n]*$/);
});

test('a key that swallowed its value does not show it', () => {
  const said = message(['machine: {registries: {config: {r.example.com: {auth: {password:hunter2}}}}}']);
  expect(said).toContain('auth.password…');
  expect(said).not.toContain('hunter2');
});

test("the node's Talos version decides what it knows", () => {
  const environment = doc('EnvironmentConfig', { variables: { A: 'b' } });
  expect(codes([environment], { minor: 13 })).toEqual([]);
  expect(message([environment], { minor: 12 })).toContain('write machine.env instead, or upgrade to Talos 1.13');
  const mount = doc('UserVolumeConfig', { name: 'a', mount: { secure: true } });
  expect([codes([mount], { minor: 12 }), codes([mount], { minor: 13 })]).toEqual([['patch-needs-newer-talos'], []]);
  const list = { machine: { kubelet: { extraArgs: { a: ['b'] } } } };
  expect([codes([list], { minor: 12 }), codes([list], { minor: 13 })]).toEqual([['patch-wrong-type'], []]);
});

describe('a name that is newer than the table', () => {
  const value = [
    { machine: { features: { warp: { on: 1 } } } },
    doc('LinkConfig', { name: 'a', routes: [{ warp: 1 }] }),
    doc('WarpConfig', { a: 1 }),
  ];
  const allowUnknown = ['machine.features.warp', 'LinkConfig.routes.warp', 'WarpConfig'];

  test('passes with the option that the error shows', () => {
    for (const name of allowUnknown) expect(message([value])).toContain(`{ allowUnknown: ['${name}'] }`);
    expect(codes([ConfigPatch.fromObject(value, { allowUnknown })])).toEqual([]);
    expect(codes([ConfigPatch.fromObject(value, { allowUnknown: allowUnknown.slice(1) })])).toEqual([
      'patch-unknown-field',
    ]);
    expect(codes([ConfigPatch.fromObject(value, { skipChecks: true })])).toEqual([]);
  });

  test('only warns on a Talos that is newer too', () => {
    expect(codes([value], { minor: NEWEST_TALOS_MINOR + 1 })).toEqual(Array(3).fill('patch-unverified?'));
  });
});

test.each([
  ['machine: {certSANs: a}', 'machine.certSANs is text, and Talos 1.13 wants a list'],
  ['machine: {env: [A=b]}', 'machine.env is a list, and Talos 1.13 wants a map'],
  ['machine:\n  env:\n    A:\u00a0b', 'replace its no-break spaces'],
  ['debug: "true"', 'debug is text, and Talos 1.13 wants a boolean'],
  ['machine: {files: [{op: append, permissions: "0644"}]}', 'permissions is text, and Talos 1.13 wants a number'],
  ['machine: {certSANs: [a: b]}', 'machine.certSANs[0] is a map, and Talos 1.13 wants a single value'],
])('%j has the wrong type', (text, said) => expect(message([text])).toContain(said));

test('a token of any type passes in any place', () => {
  const lazy = () => ({ creationStack: [], resolve: () => undefined });
  const tokens = [
    lazy(),
    Token.asString(lazy()),
    Token.asNumber(lazy()),
    Token.asList(lazy()),
    Token.asNumberList(lazy()),
    Token.asAnyMap(lazy()),
  ];
  for (const token of tokens) {
    const machine = { certSANs: token, env: token, time: token, udev: { rules: token }, [Token.asString(lazy())]: 1 };
    expect(codes([{ debug: token, machine }])).toEqual([]);
  }
});

test.each([
  [[{ kind: 'OOMConfig', sampleInterval: '1s' }], 'patch-header'],
  [[{ apiVersion: 'v1alpha1', hostname: 'a' }], 'patch-header'],
  [[{ apiVersion: 'v1alpha2', kind: 'OOMConfig' }], 'patch-header'],
  [[DELETE], 'patch-header'],
  [[{ kind: 'OOMConfig' }], 'patch-ignored?'],
  [[{ machine: {} }, { cluster: {} }], 'patch-duplicate-document'],
  [[doc('LinkConfig', { name: 'a' }), doc('LinkConfig', { name: 'a' })], 'patch-duplicate-document'],
  [[{ machine: { $patch: 'replace' } }], 'patch-directive'],
  [[{ machine: { time: { $$patch: 'delete' } } }], 'patch-directive'],
  [[{ machine: { env: { $$patch: 'delete' } } }], 'patch-ignored?'],
  [[{ machine: { files: [DELETE] } }], 'patch-directive'],
  [[{ machine: { disks: [{ partitions: DELETE }] } }], 'patch-directive'],
  [[{ machine: { files: [{ path: '/var/a' }] } }], 'patch-file-fails-boot'],
  [[{ machine: { files: [{ op: 'create', path: '/variable' }] } }], 'patch-file-fails-boot'],
  [[{ machine: { install: { extraKernelArgs: ['quiet'] } } }], 'patch-ignored?'],
])('%j gives %s', (documents, code) => expect(codes([documents])).toEqual([code]));

test('files that Talos can write pass', () => {
  const files = [
    { op: 'overwrite', path: '/etc/nfsmount.conf' },
    { op: 'create', path: '/etc/kubernetes/manifests/a.yaml' },
    { op: 'create', path: '/var/a' },
  ];
  expect(codes([{ machine: { files } }])).toEqual([]);
});

test('a wrong file gives a bounded list of mistakes', () => {
  const found = codes([{ machine: Object.fromEntries(Array.from({ length: 500 }, (_, i) => [`x${i}`, 1])) }]);
  expect(found).toEqual([...Array(20).fill('patch-unknown-field'), 'patch-many-problems']);
});

describe('a JSON 6902 patch', () => {
  const add = (path, value) => ({ op: 'add', path, value });

  test('is refused without showing its values', () => {
    const said = message([[add('/machine/env', { A: 'hunter' })]]);
    expect(said).toMatch(/write a merge patch.*\[patch-json6902\]/);
    expect(said).not.toContain('hunter');
  });

  test('passes while the config has one document', () => {
    expect(codes([[add('/debug', true)]], { contract: 11 })).toEqual([]);
    expect(codes([doc('OOMConfig'), [add('/debug', true)]], { contract: 11 })).toEqual(['patch-json6902']);
  });
});
