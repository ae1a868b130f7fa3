// The library's merge beside that of real talosctl, over seeded sequences of patches that are made from the field table.
import fc from 'fast-check';
import { loadAll } from 'js-yaml';
import { changesOf } from '../../../src/patches/changes';
import { apply, mergedPatches } from '../../../src/patches/merge';
import { documentType, fieldOf, fieldsOf, isList, isMap, isStruct, itemType } from '../../../src/talos/fields';
import { useTalosctl } from '../../support/talosctl';
import { DELETE, doc } from './patches.support';

const talosctl = useTalosctl();

/** That of the talosctl in use. */
const minor = 12;

const URLS = ['https://a.example/x?y=1', 'tcp://b.example:9'];
const WORDS = ['a', 'b', ''];

/** Values that Talos writes back as they are, by the name of the field. Any other text field is left out. */
const TEXTS = {
  ...Object.fromEntries(
    'interface mountPath content hostPath driver path mountpoint certSANs servers environment links'
      .split(' ')
      .map((name) => [name, WORDS]),
  ),
  name: ['PodSecurity', 'other'],
  match: ['system_disk', '!system_disk'],
  triggerExpression: ['true', 'false'],
  minSize: ['1GiB', '2GiB'],
  maxSize: ['3GiB', '4GiB', '50%'],
  ports: [80, 443, '1000-2000'],
  protocol: ['tcp', 'udp'],
  subnet: ['192.0.2.0/24', '198.51.100.0/24'],
  podSubnets: ['10.1.0.0/16', '10.2.0.0/16'],
  ingress: ['accept', 'block'],
  timeout: ['0s', '20s', '30s'],
  url: URLS,
  apiUrl: URLS,
};

const someOf = (model) => fc.record(model, { requiredKeys: [], noNullPrototype: true });
const mostOf = (model) =>
  fc.record(
    Object.fromEntries(
      Object.entries(model).map(([key, value]) => [key, fc.option(value, { nil: undefined, freq: 3 })]),
    ),
    { noNullPrototype: true },
  );

const FREE_FORM = someOf({
  text: fc.constantFrom(...WORDS),
  flag: fc.boolean(),
  list: fc.array(fc.nat(3), { maxLength: 2 }),
  map: someOf({ count: fc.nat(2), text: fc.constantFrom(...WORDS) }),
});

function valueOf(type, name, only?) {
  if (type === '{any}') return FREE_FORM;
  if (type === '{text}') return someOf({ a: fc.constantFrom('x', 'y'), b: fc.constantFrom('x', 'y') });
  if (isList(type) || isMap(type)) {
    const item = valueOf(itemType(type), name);
    return item && (isList(type) ? fc.array(item, { maxLength: 2 }) : someOf({ a: item, b: item }));
  }
  if (type === 'boolean') return fc.boolean();
  if (type === 'number') return fc.nat(2);
  if (!isStruct(type)) return type === 'text' && TEXTS[name] ? fc.constantFrom(...TEXTS[name]) : undefined;
  const fields = fieldsOf(type)
    .filter((field) => field === fieldOf(type, field.name, minor) && !LEFT_OUT.includes(field.name))
    .filter((field) => only?.includes(field.name) ?? true)
    .map((field) => [field.name, valueOf(field.type, field.name)]);
  return mostOf(Object.fromEntries(fields.filter(([, value]) => value)));
}

/** Newer than the talosctl of these tests, or written back in another form. */
const LEFT_OUT = [
  'excludeAdvertisedNetworks',
  'strictCgroupClassOrdering',
  'permissions',
  'resources',
  'keySize',
  'blockSize',
];

const named = (kind, name?) => valueOf(documentType(kind), kind).map((body) => doc(kind, { ...body, name }));

const patch = fc.tuple(
  mostOf({
    machine: valueOf('v1alpha1.MachineConfig', '', ['certSANs', 'kubelet', 'network', 'disks', 'registries', 'env']),
    cluster: valueOf('v1alpha1.ClusterConfig', '', ['apiServer', 'network', 'scheduler', 'discovery']),
  }),
  named('UserVolumeConfig', 'data'),
  named('VolumeConfig', 'EPHEMERAL'),
  named('NetworkRuleConfig', 'apis'),
  named('ExtensionServiceConfig', 'service'),
  named('BondConfig', 'bond0'),
  named('EthernetConfig', 'net0'),
  named('KmsgLogConfig', 'log'),
  ...['NetworkDefaultActionConfig', 'OOMConfig', 'SideroLinkConfig', 'WatchdogTimerConfig'].map((kind) => named(kind)),
);

const ZEROS = [undefined, null, '', 0, false, 'accept', 'none', '0s', 'Protocol(0)', 'invalid Prefix'];

/** Talos writes some zero values out and leaves others away, and they mean the same. */
function withoutZeros(value) {
  if (Array.isArray(value)) return value.length > 0 ? value.map(withoutZeros) : undefined;
  if (typeof value !== 'object' || value === null) return ZEROS.includes(value) ? undefined : value;
  const entries = Object.entries(value).map(([key, item]) => [key, withoutZeros(item)]);
  const kept = entries.filter(([, item]) => item !== undefined);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

const merged = (patches) => mergedPatches(patches.flatMap(changesOf));

/** A patch that deletes the map key or field at each position of `picks`, as deep as they lead. */
function deleteIn(value, [pick, ...picks]) {
  const keys = Object.keys(value).filter((key) => withoutZeros(value[key]) !== undefined);
  const key = keys[pick % keys.length];
  const goesOn = picks.length > 0 && typeof value[key] === 'object' && !Array.isArray(value[key]);
  return { [key]: goesOn ? deleteIn(value[key], picks) : DELETE };
}

test('patches merge to the config that talosctl makes of them', () => {
  const base = talosctl.generate([]).config;
  const generated = loadAll(base);
  const sequences = fc.tuple(
    fc.array(patch, { minLength: 2, maxLength: 4 }),
    fc.array(fc.nat(), { minLength: 1 }),
    patch,
  );
  for (const [first, picks, last] of fc.sample(sequences, { seed: 1, numRuns: 20 })) {
    const [earlier, later] = JSON.parse(JSON.stringify([first, last]));
    const { machine } = merged([generated, ...earlier]);
    const patches = [...earlier, [{ machine: { kubelet: deleteIn(machine.kubelet, picks) } }], later];

    const { config, error } = talosctl.patch(
      base,
      patches.map((each) => each.map((d) => JSON.stringify(d)).join('\n---\n')),
    );

    expect(error).toBeUndefined();
    expect(apply(new Map(), [generated, ...patches].flatMap(changesOf)).misses).toEqual([]);
    expect(withoutZeros(merged([generated, ...patches]))).toEqual(withoutZeros(merged([loadAll(config)])));
  }
});
