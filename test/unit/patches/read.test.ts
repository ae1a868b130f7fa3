import { join } from 'node:path';
import { Token } from 'cdktf';
import { ConfigPatch } from '../../../src/model/config-patch';
import { disablesFlannel, hostnameOf } from '../../../src/patches';
import * as escape from '../../../src/terraform/escape';
import { codes, DELETE, doc, message, parsed, patchOf, scratch } from './patches.support';

const { folder, write } = scratch();
const file = (content) => ConfigPatch.fromFile(write(content));
const renderPatch = (patch) => escape.renderPatch(parsed(patch));
const documentsOf = (patch) => parsed(patch).documents;
const token = () => Token.asString({ creationStack: [], resolve: () => 'x' });

describe('a file', () => {
  const CLEAN =
    'machine:\n  files:\n    - op: create\n      path: /var/é\n      content: |\n        one\n        two\n';
  const utf16 = (text) => Buffer.from(text, 'utf16le');

  test.each([
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['CR', CLEAN.replaceAll('\n', '\r')],
    ['CRLF twice converted', CLEAN.replaceAll('\n', '\r\r\n')],
    ['a byte-order mark', `\ufeff${CLEAN}`],
    ['UTF-16LE', utf16(`\ufeff${CLEAN.replaceAll('\n', '\r\n')}`)],
    ['UTF-16BE', utf16(`\ufeff${CLEAN}`).swap16()],
    ['no last newline', CLEAN.trimEnd()],
  ])('saved with %s is sent as the clean one is', (_, content) => {
    expect(codes([file(content)])).toEqual([]);
    expect(renderPatch(file(content))).toBe(CLEAN);
  });

  test('in an old code page is refused at the first such line', () => {
    const path = write(Buffer.from(CLEAN, 'latin1'));
    expect(message([ConfigPatch.fromFile(path)])).toMatch(`${path}: is neither UTF-8 nor UTF-16`);
    expect(message([ConfigPatch.fromFile(path)])).toContain('at line 4;');
  });

  test.each([
    'debug: ENC[AES256_GCM,data:aGlkZGVu,type:bool]\nsops:\n  version: 3.10.2\n',
    '{"debug": "ENC[AES256_GCM,data:aGlkZGVu,type:bool]", "sops": {}}',
  ])('that is encrypted is refused, with skipChecks too: %j', (text) => {
    const said = message([ConfigPatch.fromFile(write(text), { skipChecks: true })]);
    expect(said).toContain('is encrypted with SOPS; decrypt it first');
    expect(said).not.toContain('aGlkZGVu');
  });

  test('is not echoed if its text is passed as the path', () => {
    for (const text of ['machine:\n  token: hunter2', 'token: hunter2', '{"token":"hunter2"}']) {
      expect(message([ConfigPatch.fromFile(text)])).toMatch(/^patches.0: the text given as a path: does not exist/);
    }
  });

  test('in JSON may have the escapes that YAML lacks', () => {
    const patch = file(String.raw`{"machine":{"env":{"A":"\/x \ud83d\uDE80 \\/"}}}`);
    expect(renderPatch(patch)).toBe('{"machine":{"env":{"A":"/x 🚀 \\\\/"}}}\n');
  });

  test('may have unquoted values in brackets that go on at the left margin', () => {
    const patch = file('machine:\n  env: {A: one\ntwo\n\nthree, B: four\nfive}\n');
    expect(documentsOf(patch)).toEqual([{ machine: { env: { A: 'one two\nthree', B: 'four five' } } }]);
  });

  test.each([
    ['UTF-32', Buffer.from([0xff, 0xfe, 0, 0, 0x61, 0, 0, 0])],
    ['UTF-16 without a mark', utf16(CLEAN)],
  ])('in %s is refused', (_, content) => expect(codes([file(content)])).toEqual(['patch-encoding']));

  test('may hold U+FFFD itself', () => expect(codes([file('machine: {env: {A: \ufffd}}')])).toEqual([]));

  test('that is missing, or a folder, is named', () => {
    expect(message([ConfigPatch.fromFile(join(folder, 'no.yaml'))])).toMatch(
      /no\.yaml: does not exist.*patch-unreadable/,
    );
    expect(message([ConfigPatch.fromFile(folder)])).toContain('is a folder');
  });

  test('is read once, so that what was checked is what is sent', () => {
    const patch = ConfigPatch.fromFile(write('debug: true\n', 'once.yaml'));
    expect(codes([patch])).toEqual([]);
    write('nonsense', 'once.yaml');
    expect(renderPatch(patch)).toBe('debug: true\n');
  });
});

describe('a syntax error', () => {
  test.each([
    ['machine:\n  env:\n    A: b\n   B: c\n', '4:4', 'check the indentation'],
    ['machine:\n  env:\n    A: b\n    A: c\n', '4:5', 'keep one of the two keys'],
    ['machine:\n  env: {}\n\ttime: {}\n', '3:1', 'indent with spaces'],
    ['machine:\n  env:\n    A: "C:\\dir"\n', '3:12', 'use single quotes'],
    ['machine:\n  certSANs: [a\n  env: {}\n', '3:3', 'close each quote and bracket'],
    ['debug: true\n# \x1b[0m\n', '2:3', 'remove it'],
    ['```yaml\ndebug: true\n```\n', '1:1', 'remove the ``` lines'],
    ['machine:\n  type:\u00a0worker\n  env: {}\n', '2:8', 'type a plain space'],
    ['// note\n{\n  "debug": true\n}\n', '1:1', 'start a comment with #'],
    ['%YAML 1.2\n---\ndebug: true\n', '1:1', 'remove the line'],
  ])('in %j names the file, line and column', (text, place, fix) => {
    const path = write(text);
    const said = message([ConfigPatch.fromFile(path)]);
    expect(said).toContain(`patches.0: ${path}:${place}: is not valid YAML`);
    expect(said).toContain(fix);
  });

  test('in text names the line and column', () => {
    expect(message(['a: b: c'])).toMatch(/^patches\.0: line 1, column 5: .*\[patch-syntax\]$/);
  });

  test.each(['*hunter2', '!hunter2!x', '"hunter2\\q"', 'hunter2: hunter2'])(
    'does not show the password %s',
    (password) => {
      const said = message([`machine:\n  env:\n    PASSWORD: ${password}\n`]);
      expect(said).toContain('patch-syntax');
      expect(said).not.toContain('hunter2');
    },
  );

  test('is left to Talos with skipChecks', () => {
    const patch = ConfigPatch.fromYaml('a: b: c', { skipChecks: true });
    expect([codes([patch]), renderPatch(patch)]).toEqual([[], 'a: b: c']);
  });
});

test.each([
  [''],
  ['# nothing\n'],
  ['---\n'],
  ['---\n---\n...\n'],
  ['{}'],
  ['null'],
  ['version: v1alpha1'],
  [{}],
  [[]],
  [[{}, null]],
  [{ machine: undefined }],
])('the empty patch %j is left out', (given) => {
  const patch = patchOf(given);
  expect([codes([patch]), renderPatch(patch), documentsOf(patch)]).toEqual([[], undefined, []]);
});

test('scalars have the types that Talos gives them', () => {
  const [{ machine }] = documentsOf(
    patchOf('machine: {env: {a: 0644, b: 0o644, c: off, d: 1_000, e: 2024-01-01, f: ~, g: !x 1}}'),
  );
  expect(machine.env).toEqual({ a: 420, b: 420, c: 'off', d: 1000, e: '2024-01-01', f: null, g: '1' });
});

test('a DEL or C1 character, which Talos 1.13 takes, passes', () => {
  expect(codes(['machine:\n  env:\n    A: x\x7f\x90y\n'])).toEqual([]);
});

test('text without a space is not sent as if it were a file name', () => {
  expect(renderPatch(patchOf('machine:'))).toBe('machine:\n');
});

describe('an object', () => {
  test('is copied when first added', () => {
    const value = { debug: true };
    const patch = patchOf(value);
    codes([patch]);
    value.debug = false;
    expect(renderPatch(patch)).toBe('{"debug":true}');
  });

  test('list is sent as several documents', () => {
    expect(renderPatch(patchOf([{ debug: true }, {}, doc('OOMConfig')]))).toBe(
      '{"debug":true}\n---\n{"apiVersion":"v1alpha1","kind":"OOMConfig"}',
    );
  });

  test.each([[() => 1], [new Map()], [Buffer.from('a')], [Promise.resolve()], [Symbol('a')]])(
    'that holds %p is refused',
    (value) => {
      expect(message([{ machine: { env: { A: value } } }])).toMatch(/machine\.env\.A holds .*patch-not-data/);
    },
  );
});

test.each([
  [ConfigPatch.fromObject(undefined), 'patch-not-data'],
  [ConfigPatch.fromYaml({}), 'patch-not-data'],
  [ConfigPatch.fromFile(undefined), 'patch-not-data'],
  [ConfigPatch.fromObject('debug: true'), 'patch-not-a-document'],
  [ConfigPatch.fromYaml('patches/a.yaml'), 'patch-not-a-document'],
  [ConfigPatch.fromYaml('- debug: true'), 'patch-not-a-document'],
  [ConfigPatch.fromYaml('', { allowUnkown: [] }), 'patch-options'],
  [ConfigPatch.fromYaml('', { allowUnknown: 'a' }), 'patch-options'],
  [ConfigPatch.fromYaml('', true), 'patch-options'],
])('wrong argument %# is refused', (patch, code) => expect(codes([patch])).toEqual([code]));

describe('tokens in text', () => {
  test('parse wherever they stand, and come back whole', () => {
    const [name, list] = [token(), Token.asList({ creationStack: [], resolve: () => [] })];
    const patch = patchOf(
      `machine:\n  certSANs: [${name}, a-${name}]\n  time: {servers: ${list}}\n  env: {${name}: 1}\n`,
    );
    expect(codes([patch])).toEqual([]);
    expect(documentsOf(patch)).toEqual([
      { machine: { certSANs: [name, `a-${name}`], time: { servers: list[0] }, env: { [name]: 1 } } },
    ]);
  });

  test('may stand for lines or for the whole patch', () => {
    expect(codes([token()])).toEqual([]);
    expect(codes([`machine:\n  env:\n    A: b\n    ${token()}\n`])).toEqual([]);
    expect(codes([`machine:\n  env:\n    A: ${token()}\n   B: c\n`])).toEqual(['patch-syntax']);
  });
});

test.each([
  ['  a\n    b\n', ['patch-text-changed'], []],
  ['\ta\nb\n', ['patch-text-changed'], ['patch-text-changed']],
  ['\n  a\n  b\n', ['patch-text-changed'], ['patch-text-changed']],
  ['\n[plugins]\n  x = 1\n', ['patch-leading-newline?'], []],
  ['  a \n    b\n', [], []],
  ['  a', [], []],
  ['a\n  b\n', [], []],
])('the text %j gives %j in a list, and %j outside', (text, inList, outside) => {
  expect(codes([{ machine: { files: [{ op: 'create', path: '/var/a', content: text }] } }])).toEqual(inList);
  expect(codes([{ machine: { env: { A: text } } }])).toEqual(outside);
});

test('text that Terraform would normalise gets a warning', () => {
  expect(message(['machine:\n  env:\n    A: cafe\u0301\n'])).toMatch(/line 3, column 5: .*NFC/);
  expect(codes([{ machine: { env: { A: 'cafe\u0301' } } }])).toEqual(['patch-not-nfc?']);
  expect(codes(['# cafe\u0301\nmachine: {env: {A: caf\u00e9 日本}}'])).toEqual([]);
});

test.each([
  [[], undefined],
  [[doc('HostnameConfig', { hostname: 'a' }), doc('HostnameConfig', { hostname: 'b' })], 'b'],
  [[doc('HostnameConfig', { hostname: 'a' }), doc('HostnameConfig', { auto: 'off', hostname: '' })], 'a'],
  [[doc('HostnameConfig', { hostname: 'a' }), doc('HostnameConfig', DELETE)], undefined],
  [['machine: {network: {hostname: 42}}'], '42'],
  [['machine: {network: {hostname: a}}', 'machine: {network: {$patch: delete}}'], undefined],
])('the hostname of %j is %j', (patches, name) => expect(hostnameOf(patches.map(parsed))).toBe(name));

const cni = (name) => ({ cluster: { network: { cni: { name } } } });

test.each([
  [[], false],
  [[cni('none')], true],
  [[cni('custom')], true],
  [[cni('none'), cni('flannel')], false],
  [[cni('none'), { cluster: { network: { cni: DELETE } } }], false],
  [[doc('KubeFlannelCNIConfig', DELETE)], true],
  [[doc('KubeFlannelCNIConfig', { extraArgs: DELETE })], false],
  [[doc('KubeFlannelCNIConfig', DELETE), doc('KubeFlannelCNIConfig', { backendPort: 1 })], false],
])('whether %j disables Flannel is %j', (patches, off) => expect(disablesFlannel(patches.map(parsed))).toBe(off));
