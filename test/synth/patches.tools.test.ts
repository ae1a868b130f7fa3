// Patch files as people write them, through the public API, and then through real talosctl.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Annotations } from 'cdktf';
import { loadAll } from 'js-yaml';
import { ConfigPatch, MachineConfig, NodeRole } from '../../src';
import { documentsOf, patchesOf, STATIC, synth } from '../support/synth';
import { useTalosctl } from '../support/talosctl';

const talosctl = useTalosctl();

const pathOf = (name) => join(__dirname, '../fixtures/patches', name);
const fixture = (name) => ConfigPatch.fromFile(pathOf(name));
const textOf = (name) => readFileSync(pathOf(name), 'utf8');

const everywhere = (...patches) => ({ ...STATIC, patches });
const onControlPlanes = (...patches) => ({ ...STATIC, controlPlane: { ...STATIC.controlPlane, patches } });
const onOneNode = (...patches) => ({
  ...STATIC,
  controlPlane: { ...STATIC.controlPlane, overrides: { 1: { patches } } },
});

/** The first control plane's patches after the library's own, and the warnings about patches. */
function build(props) {
  const warn = jest.spyOn(Annotations.prototype, 'addWarning');
  const json = synth(props);
  const warnings = warn.mock.calls.map(([text]) => text).filter((text) => text.includes('[patch-'));
  warn.mockRestore();
  const own = documentsOf(json, 'lab-cp-1').map((document) => JSON.stringify(document));
  const sent = patchesOf(json, 'lab-cp-1').slice(own.length);
  return { sent, warnings, machineConfig: () => talosctl.validate([...own, ...sent]) };
}

test('`0o640`, and `- op:` lines that look like JSON 6902, pass unchanged', () => {
  const { sent, warnings, machineConfig } = build(everywhere(fixture('files-with-op.yaml')));
  expect([sent, warnings]).toEqual([[textOf('files-with-op.yaml')], []]);
  expect(machineConfig().config).toContain('permissions: 0o640');
});

test('a file outside /var is refused, and once that is accepted `0644` stays octal', () => {
  const name = 'file-outside-var.yaml';
  const accepted = ConfigPatch.fromFile(pathOf(name), { acceptRisks: ['patch-file-fails-boot'] });
  expect(() => synth(everywhere(fixture(name)))).toThrow(/var\.yaml:6:7: .*\/etc\/shop\.conf outside \/var/);
  expect(build(everywhere(accepted)).machineConfig().config).toContain('permissions: 0o644');
});

test('machine.network.hostname is refused, but not under contract v1.11', () => {
  const props = onOneNode(fixture('legacy-hostname.yaml'));
  expect(() => synth(props)).toThrow(/legacy-hostname\.yaml:3:5: .*the node's name sets the hostname/);
  expect(build({ ...props, configContract: 'v1.11' }).sent).toEqual([textOf('legacy-hostname.yaml')]);
});

test.each([
  ['hostname-bare-off.yaml', 'cedar'],
  ['hostname-without-auto.yaml', 'maple'],
])('%s names one node, and is refused for two', (name, hostname) => {
  const { config } = build(onOneNode(fixture(name))).machineConfig();
  expect(loadAll(config)).toContainEqual({ apiVersion: 'v1alpha1', kind: 'HostnameConfig', auto: 'off', hostname });
  expect(() => synth(onControlPlanes(fixture(name)))).toThrow(
    `${hostname} would be the hostname of more than one node`,
  );
});

test.each(['json6902.yaml', 'json6902-trailing-commas.json'])('%s is refused', (name) => {
  expect(() => synth(onControlPlanes(fixture(name)))).toThrow(/write a merge patch.*\[patch-json6902\]/);
});

test('`$$patch` is refused, and with one `$` it is for control planes only', () => {
  expect(() => synth(onControlPlanes(fixture('escaped-delete.yaml')))).toThrow(
    /escaped-delete\.yaml:6:9: .*write `\$patch`/,
  );
  const mended = ConfigPatch.fromYaml(textOf('escaped-delete.yaml').replace('$$', '$'));
  expect(() => synth(everywhere(mended))).toThrow(/move it to controlPlane\.patches \[patch-wrong-role\]/);
  expect(build(onControlPlanes(mended)).machineConfig().config).not.toContain('PodSecurity');
});

test('an empty file is left out', () => {
  expect(synth(everywhere(fixture('empty.yaml')))).toEqual(synth(STATIC));
});

test('the mistakes of all patches and props come in one error, each once', () => {
  const patches = ['machine: {tiem: {}}', 'a: b: c', 'cluster: {etcd: {}}'].map((text) => ConfigPatch.fromYaml(text));
  expect(() => synth({ ...everywhere(...patches), memoryMiB: 'much' })).toThrow(
    /has 4 problems:(?=.*wrong-type)(?=.*patch-unknown-field)(?=.*patch-syntax)(?=.*patch-wrong-role)/s,
  );
});

test('a patch that clashes with a prop names it', () => {
  const patch = ConfigPatch.fromObject({ machine: { time: { servers: ['a.example.com'] } } });
  expect(() => synth({ ...everywhere(patch), timeServers: ['b.example.com'] })).toThrow(/timeServers \[patch-clash\]/);
  expect(() => synth(everywhere(patch))).not.toThrow();
});

test.each([
  ['the cluster', (cluster) => cluster],
  ['a group', (cluster) => cluster.controlPlane],
  ['a node', (cluster) => cluster.nodes[0].config],
  ['a machine config', (cluster, stack) => new MachineConfig(stack, 'metal', { cluster, role: NodeRole.WORKER })],
])('addPatch on %s checks the patch', (_, pick) => {
  const patch = ConfigPatch.fromYaml('machine: {sysctl: {}}');
  expect(() => synth(STATIC, (cluster, stack) => pick(cluster, stack).addPatch(patch))).toThrow(
    'did you mean sysctls?',
  );
});
