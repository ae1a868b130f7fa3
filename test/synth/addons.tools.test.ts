import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TerraformVariable } from 'cdktf';
import { parseAllDocuments } from 'yaml';
import { Cilium, MetricsServer, Tailscale } from '../../src';
import { toolPath } from '../simulator/tools';
import { STATIC, synth } from '../support/synth';
import { scratch } from '../support/scratch';

const folder = scratch();

describe('the patches of the built-in add-ons', () => {
  function patchesOf(configContract) {
    const json = synth({ ...STATIC, memoryMiB: 4096, configContract, talosVersion: 'v1.14.0' }, (cluster, stack) => {
      const authKey = new TerraformVariable(stack, 'key', { type: 'string' }).stringValue;
      const tailscale = new Tailscale({ authKey, groups: ['apps'], tags: ['tag:k8s'] });
      for (const addon of [new Cilium(), new MetricsServer(), tailscale]) cluster.addAddon(addon);
    });
    // What is left for Terraform to fill in: the installer, and the key.
    const fill = (patch) =>
      patch
        .replace('${sensitive("")}', '')
        .replace(/\$\{jsonencode\([^}]*\}/g, '"installer.test"')
        .replace(/\$\{[^}]*\}/g, 'key');
    const of = (node) => json.data.talos_machine_configuration[`lab_node_${node}`].config_patches.map(fill);
    return { controlplane: of('lab-cp-1'), worker: of('lab-apps-1') };
  }

  function generate(contract, role, patches) {
    const file = join(folder, `${contract}-${role}.yaml`);
    const talosctl = (...args) => execFileSync(toolPath('talosctl'), args, { stdio: 'pipe' });
    const flags = [
      '--talos-version',
      contract,
      '-t',
      role,
      '-o',
      file,
      ...patches.flatMap((p) => ['--config-patch', p]),
    ];
    talosctl('gen', 'config', 'lab', 'https://10.0.0.10:6443', ...flags);
    talosctl('validate', '--strict', '--mode', 'cloud', '--config', file);
    return parseAllDocuments(readFileSync(file, 'utf8')).map((document) => document.toJS());
  }

  test.each(['v1.11', 'v1.12', 'v1.13'])('talosctl accepts them under %s', (contract) => {
    const configs = Object.entries(patchesOf(contract)).map(([role, patches]) => generate(contract, role, patches));

    for (const [main] of configs) {
      expect(main.cluster).toMatchObject({ network: { cni: { name: 'none' } }, proxy: { disabled: true } });
      expect(main.machine.kubelet.extraConfig.serverTLSBootstrap).toBe(true);
      expect(main.machine.features.kubePrism).toEqual({ enabled: true, port: 7445 });
    }
    expect(configs.map((documents) => documents.find(({ name }) => name === 'tailscale')?.environment)).toEqual([
      undefined,
      ['TS_AUTHKEY=key', 'TS_AUTH_ONCE=true', 'TS_EXTRA_ARGS=--advertise-tags=tag:k8s', 'TS_ROUTES='],
    ]);
    expect(configs[1][0].machine.kubelet.nodeIP.validSubnets).toEqual(['10.0.0.21/32']);
  });

  // The library's check of patches knows these documents; the talosctl of the tests is too old for them.
  test('under v1.14 they are documents, and only control planes have those for the network', () => {
    const kinds = (patches) => patches.flatMap((patch) => parseAllDocuments(patch).map((doc) => doc.get('kind')));
    const own = ['KubeFlannelCNIConfig', 'KubeProxyConfig', 'KubeletConfig'];

    const { controlplane, worker } = patchesOf('v1.14');

    expect(own.filter((kind) => kinds(controlplane).includes(kind))).toEqual(own);
    expect(own.filter((kind) => kinds(worker).includes(kind))).toEqual(['KubeletConfig']);
  });
});
