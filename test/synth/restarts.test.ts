// The `hw-` tag must change with exactly the edits that restart a VM, since the health checks follow it.
import { ImageFormat, Network } from '../../src';
import { STATIC, synth, vmOf } from '../support/synth';

function marksOf(props, more?) {
  const { tags, agent } = vmOf(synth({ ...STATIC, ...props }, more), 'lab-cp-1');
  return { tag: tags.find((tag) => tag.startsWith('hw-')), timeout: agent.timeout };
}

const override = (path, value) => (cluster) => cluster.findNode('lab-cp-1').vm.addOverride(path, value);
const plain = marksOf({});

test.each([
  { cpuCores: 4 },
  { cpuType: 'host' },
  { cpuFlags: [] },
  { memoryMiB: 4096 },
  { minMemoryMiB: 2048 },
  { serialConsole: false },
  { pciDevices: { gpu: { slot: 0, mapping: 'gpu' } } },
  { network: Network.staticIp({ cidr: '10.0.0.0/24', gateway: '10.0.0.254' }) },
])('%j, for which the provider restarts a VM, changes the tag', (edit) => {
  expect(marksOf(edit).tag).not.toBe(plain.tag);
});

test.each([
  { diskSizeGiB: 40 },
  { datastore: 'nvme' },
  { diskOptions: { discard: false } },
  { dataDisks: { data: { slot: 1, sizeGiB: 10 } } },
  { vlanId: 10 },
  { bridge: 'vmbr1' },
  { extraNics: { storage: { slot: 1, bridge: 'vmbr1' } } },
  { rebootRevision: '1' },
])('%j needs a restart that the provider would not make, and changes the tag', (edit) => {
  const { tag, timeout } = marksOf(edit);

  expect(timeout).toBe('5m');
  expect(tag).not.toBe(plain.tag);
});

test.each([
  { tags: ['prod'], description: 'Rack 2', pool: 'k8s', startOnBoot: false, startupOrder: 2 },
  { talosVersion: 'v1.14.0', extensions: ['iscsi-tools'], imageOptions: { format: ImageFormat.DISK } },
  { hosts: ['pve1', 'pve2'] },
  { nameservers: ['10.0.0.1'], labels: { a: 'b' } },
  { safetyChecks: false },
])('%j changes neither', (edit) => {
  expect(marksOf(edit)).toEqual(plain);
});

test('an override counts as a restart, unless the provider applies it live', () => {
  expect(marksOf({}, override('cpu.units', 200)).tag).not.toBe(plain.tag);
  expect(marksOf({}, override('timeout_create', 3600))).toEqual(plain);
});

test('the backup flag has a tag of its own, and leaves the hash alone', () => {
  const workers = { apps: { firstAddress: '10.0.0.21', dataDisks: { data: { slot: 1, sizeGiB: 10 } } } };
  const tagsOf = (backup) => vmOf(synth({ ...STATIC, workers, diskOptions: { backup } }), 'lab-apps-1').tags;

  expect(tagsOf(true).filter((tag) => !tagsOf(false).includes(tag))).toEqual(['disks.backup-11']);
  expect(tagsOf(false)).toContain('disks.backup-00');
});

test("an agent timeout of the user's own is sent as it is, and hides no rebootRevision", () => {
  const [one, two] = ['1', '2'].map((rebootRevision) => marksOf({ rebootRevision }, override('agent.timeout', '15m')));

  expect([one.timeout, two.timeout]).toEqual(['15m', '15m']);
  expect(one.tag).not.toBe(two.tag);
});
