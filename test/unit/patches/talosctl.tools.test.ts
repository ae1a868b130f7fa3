import fc from 'fast-check';
import { loadAll } from 'js-yaml';
import { ConfigPatch } from '../../../src/model/config-patch';
import { ParsedPatch } from '../../../src/patches';
import {
  allKinds,
  documentType,
  fieldOf,
  fieldsOf,
  isList,
  isMap,
  isStruct,
  itemType,
  kindSince,
} from '../../../src/talos/fields';
import { renderPatch } from '../../../src/terraform/escape';
import { isRisk } from '../../../src/util/risks';
import { useTalosctl } from '../../support/talosctl';
import { patchSeries } from './generators.support';
import { CONTROL_PLANE, doc, library, problems, scratch, WORKER } from './patches.support';

const talosctl = useTalosctl();
const { write } = scratch();

/** That of the talosctl in use. */
const minor = 12;

const refusals = (texts, node) => problems(texts, { minor, ...node }).filter(({ warning }) => !warning);
const withLibrary = (texts, node) => [...library(node).map((document) => JSON.stringify(document)), ...texts];

test.each([
  [{ role: CONTROL_PLANE, contract: 12 }, 60],
  [{ role: WORKER, contract: 12 }, 40],
  [{ role: CONTROL_PLANE, contract: 11 }, 20],
])('on %j, no generated patch that talosctl accepts is refused, and most others are', (node, numRuns) => {
  const results = fc.sample(patchSeries, { seed: numRuns, numRuns }).map((texts) => ({
    texts,
    // A risk is what Talos accepts, and then fails on.
    refusals: refusals(texts, node).filter(({ code }) => !isRisk(code, 'patch')),
    valid: !talosctl.validate(withLibrary(texts, node), node).error,
  }));
  const [valid, invalid] = [true, false].map((wanted) => results.filter((result) => result.valid === wanted));
  expect(valid.filter((result) => result.refusals.length > 0)).toEqual([]);
  expect(valid.length).toBeGreaterThan(numRuns / 8);
  expect(invalid.filter((result) => result.refusals.length > 0).length).toBeGreaterThan(invalid.length * 0.8);
});

test.each([
  ['brackets that close at the margin', 'machine:\n  certSANs: [\n  a,\nb\n]\n', true],
  ['quoted text that goes on at the margin', 'machine:\n  env:\n    A: "b\nc"\n', true],
  ['a comment without a space', 'machine:\n  env:\n    A: "b"# c\n', true],
  ['a Unicode line break', 'machine:\u2028  env: {}\n', true],
  ['YAML 1.1 booleans', 'debug: yes\nmachine: {time: {disabled: "Off"}}\n', true],
  ['an unknown tag', 'machine: {env: {A: !vault b}}\n', true],
  [
    'an anchor of an earlier document',
    'machine: {certSANs: &a [a=b]}\n---\n{apiVersion: v1alpha1, kind: ExtensionServiceConfig, name: a, environment: *a}\n',
    true,
  ],
  ['an alias with keys of another type', 'machine:\n  env: &a {A: b}\n  kubelet: *a\n', true],
  ['a merge key among free keys', 'machine:\n  env: &a {A: b}\n  sysfs: {<<: *a, c: d}\n', true],
  ['a merge key among fields', 'cluster:\n  proxy: &a {extraArgs: {v: 2}}\n  scheduler: {<<: *a}\n', false],
  [
    'a second main document that only deletes',
    'machine: {env: {A: b}}\n---\ncluster: {discovery: {$patch: delete}}\n',
    true,
  ],
  ['a delete of a field that is not set', 'machine: {kubelet: {extraMounts: {$patch: delete}}}\n', true],
  ['a delete below a field that is not set', 'machine: {time: {servers: {$patch: delete}}}\n', false],
])('%s is judged as talosctl judges it', (_, text, valid) => {
  expect(!talosctl.validate(withLibrary([text], {})).error).toBe(valid);
  expect(refusals([text], {}).length === 0).toBe(valid);
});

test('comments, anchors and empty documents in a file give the same machine config', () => {
  const configOf = (text) => {
    const patch = ConfigPatch.fromFile(write(text));
    expect(problems([patch])).toEqual([]);
    return talosctl.generate([renderPatch(ParsedPatch.of(patch))]);
  };
  const clean = configOf('machine:\n  env:\n    A: b\n  sysfs:\n    A: b\n');
  expect(clean.config).toContain('A: b');
  expect(
    configOf('# one\r\n---\r\n---\r\nmachine: # two\r\n  env: &a\r\n    A: b\r\n  sysfs: *a\r\n---\r\n# three'),
  ).toEqual(clean);
});

describe('the table', () => {
  /** In Talos 1.12.11, which the table follows, and not yet in the talosctl of these tests. */
  const LATER = ['excludeAdvertisedNetworks', 'strictCgroupClassOrdering'];

  function everyField(type) {
    if (isList(type)) return [everyField(itemType(type))];
    if (isMap(type)) return { key: everyField(itemType(type)) };
    if (!isStruct(type)) return { boolean: true, number: 1 }[type] ?? null;
    const fields = fieldsOf(type).filter(
      (field) => field === fieldOf(type, field.name, minor) && !LATER.includes(field.name),
    );
    return Object.fromEntries(fields.map((field) => [field.name, everyField(field.type)]));
  }

  test('holds no field that talosctl cannot decode', () => {
    const kinds = allKinds().filter((kind) => kindSince(kind) <= minor);
    const documents = kinds.map((kind) => ({
      ...everyField(documentType(kind)),
      ...doc(kind),
      ...(fieldOf(documentType(kind), 'name', minor) && { name: kind }),
    }));
    const texts = [everyField(documentType('v1alpha1')), ...documents].map((document) => JSON.stringify(document));
    expect(texts).toHaveLength(37);
    expect(talosctl.generate(texts).error).toBeUndefined();
  });

  test.each([11, 12])('holds every field that talosctl generates under contract v1.%i', (contract) => {
    const { config } = talosctl.generate([], { contract });
    expect(loadAll(config)[0]).toHaveProperty('cluster.etcd.ca');
    const patch = ConfigPatch.fromYaml(config, { acceptRisks: ['patch-pins-kubernetes', 'patch-overrides-required'] });
    expect(refusals([patch], { contract, own: [] })).toEqual([]);
  });
});
