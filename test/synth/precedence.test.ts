import { ConfigPatch, Firmware, Network } from '../../src';
import { configOf, documentsOf, LAN, synth, vmOf } from '../support/synth';

const marker = (name) => ConfigPatch.fromYaml(`machine:\n  env:\n    LAYER: ${name}\n`);
const markersOf = (json, name) =>
  configOf(json, name).config_patches.map((patch) => /LAYER: (\S+)/.exec(patch)?.[1] ?? 'library');

test('built-in, cluster, host, group, node: the later wins', () => {
  const placed = (name, host, own = {}) => ({ [name]: { host, ...own } });
  const json = synth({
    hosts: ['a', 'b'],
    bridge: 'cluster',
    hostOptions: { b: { bridge: 'host', datastore: 'fast' } },
    controlPlane: { nodes: { ...placed('on-a', 'a'), ...placed('on-b', 'b') } },
    workers: {
      apps: { bridge: 'group', nodes: { ...placed('grouped', 'b'), ...placed('own', 'b', { bridge: 'node' }) } },
    },
  });
  const vms = ['on-a', 'on-b', 'grouped', 'own'].map((name) => vmOf(json, name));
  expect(vms.map((vm) => vm.network_device[0].bridge)).toEqual(['cluster', 'host', 'group', 'node']);
  expect(vms.map((vm) => vm.disk[0].datastore_id)).toEqual(['local-lvm', 'fast', 'fast', 'fast']);
});

test('maps and option structs merge by key, tags unite, and other lists are replaced', () => {
  const json = synth({
    labels: { zone: 'a', tier: 'base' },
    diskOptions: { cache: 'writeback', ssd: false },
    dataDisks: { logs: { slot: 2, sizeGiB: 10, datastore: 'slow' } },
    tags: ['talos'],
    cpuFlags: ['+aes', '+pdpe1gb'],
    timeServers: ['a.example.com'],
    workers: {
      apps: {
        labels: { tier: 'apps' },
        diskOptions: { ssd: true, cache: undefined },
        dataDisks: { data: { slot: 1, sizeGiB: 50 } },
        tags: ['apps'],
        cpuFlags: ['+pcid'],
        overrides: { 1: { timeServers: ['b.example.com'], dataDisks: { logs: { slot: 2, sizeGiB: 30 } } } },
      },
    },
  });
  const [vm, documents] = [vmOf(json, 'lab-apps-1'), documentsOf(json, 'lab-apps-1')];
  expect(documents[0].machine.nodeLabels).toEqual({ zone: 'a', tier: 'apps' });
  expect(vm.disk).toMatchObject([
    { interface: 'scsi0', cache: 'writeback', ssd: true },
    { interface: 'scsi1', size: 50 },
    { interface: 'scsi2', size: 30, datastore_id: 'local-lvm' },
  ]);
  expect(vm.tags).toEqual(expect.arrayContaining(['apps', 'talos']));
  expect(vm.cpu.flags).toEqual(['+pcid']);
  expect(documents.find(({ kind }) => kind === 'TimeSyncConfig').ntp.servers).toEqual(['b.example.com']);
});

test('a later layer can switch off what an earlier one switched on', () => {
  const on = { vlanId: 7, minMemoryMiB: 2048, memoryMiB: 4096, tpm: true, nameservers: ['10.0.0.1'], network: LAN };
  const off = { vlanId: 0, minMemoryMiB: 0, tpm: false, nameservers: [], network: Network.dhcp() };
  const json = synth({
    ...on,
    controlPlane: { count: 1, firstAddress: '10.0.0.11' },
    workers: { apps: { ...off, startOnBoot: false, serialConsole: false, firmware: Firmware.BIOS } },
  });
  const optional = ['tpm_state', 'initialization', 'serial_device', 'efi_disk'];
  const [controlPlane, worker] = [vmOf(json, 'lab-cp-1'), vmOf(json, 'lab-apps-1')];
  expect(optional.filter((key) => key in controlPlane)).toEqual(optional);
  expect(optional.filter((key) => key in worker)).toEqual([]);
  expect(worker).toMatchObject({ on_boot: false, memory: { floating: 0 }, network_device: [{ vlan_id: null }] });
  expect(documentsOf(json, 'lab-apps-1').map(({ kind }) => kind)).not.toContain('ResolverConfig');
});

test('patches go once each and by layer, whatever the order of the calls', () => {
  const json = synth(
    {
      patches: [marker('cluster')],
      workers: { apps: { patches: [marker('group')], overrides: { 1: { patches: [marker('node')] } } } },
    },
    (cluster) => {
      cluster.findNode('lab-apps-1').config.addPatch(marker('node-later'));
      cluster.nodeGroups[1].addPatch(marker('group-later'));
      cluster.addPatch(marker('cluster-later'));
      cluster.addAddon({ id: 'own', stage: 'workload', bind: () => ({ workerPatches: [marker('addon')] }) });
    },
  );
  const after = (name) => markersOf(json, name).slice(markersOf(json, name).lastIndexOf('library') + 1);
  expect(after('lab-apps-1').join(' ')).toBe('addon cluster cluster-later group group-later node node-later');
  expect(after('lab-cp-1')).toEqual(['cluster', 'cluster-later']);
});

test('an override has the last word', () => {
  const json = synth({ cpuCores: 4 }, ({ nodes: [node] }) => {
    node.vm.addOverride('cpu.cores', 6);
    node.vm.addOverride('lifecycle.ignore_changes', ['description']);
    node.machine.addOverride('drain_on_upgrade', false);
  });
  expect(vmOf(json, 'lab-cp-1').cpu).toMatchObject({ cores: 6, type: 'x86-64-v2-AES' });
  expect(vmOf(json, 'lab-cp-1').lifecycle.ignore_changes).toEqual(expect.arrayContaining(['clone', 'description']));
  expect(json.resource.talos_machine['lab_node_lab-cp-1'].drain_on_upgrade).toBe(false);
  expect(vmOf(json, 'lab-cp-2').cpu.cores).toBe(4);
});
