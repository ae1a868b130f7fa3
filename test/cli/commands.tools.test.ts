import fs from 'node:fs';
import { LocalBackend, TerraformResource, TerraformVariable, Token } from 'cdktf';
import { ConfigPatch, TalosCluster } from '../../src';
import { crossedTest } from '../support/crossed';
import { command, scratch } from './command.support';
import { inLab, previewAndCompare, secretsOf, spawned, stackOf } from './lab.support';
import { previewOf } from './plans.support';
import { join } from 'node:path';

const ONE = {
  talosVersion: 'v1.13.9',
  kubernetesVersion: '1.36.3',
  hosts: ['pve1', 'pve2'],
  controlPlane: { count: 1 },
};

describe('one control plane under DHCP', () => {
  let from;

  beforeAll(() =>
    inLab({}, async (lab) => {
      expect((await lab.deploy(stackOf(ONE), { secondPlan: false })).error).toBeUndefined();
      from = lab.snapshot();
    }),
  );

  test('a resize is an outage', () =>
    inLab({ from }, async (lab) => {
      const done = await lab.deploy(stackOf({ ...ONE, memoryMiB: 4096 }), { secondPlan: false });

      expect(await previewAndCompare(done)).toMatchObject({
        verdict: '1 node rolls, at most 1 control plane down, nothing destroyed',
        risks: ['api-outage'],
      });
    }));

  crossedTest('a second cluster, whose ID starts with a digit', () =>
    inLab({ from }, async (lab) => {
      const both = await lab.plan(stackOf((stack) => ['lab', '2nd'].map((id) => new TalosCluster(stack, id, ONE))));

      expect((await previewOf(both.json)).out).toMatch(
        /Cluster 2nd\n\n +2nd-cp-1 .* created[^]*Cluster lab\n\n.* untouched/,
      );
      expect((await previewOf(both.json, ['--cluster', 'lab'])).out).toMatch(
        /^Cluster lab[^]*no node changes, nothing destroyed\n$/,
      );
    }),
  );

  test("a config that holds a new node's lease is unknown, and is said to be", () =>
    inLab({ from }, async (lab) => {
      const stack = stackOf((scope) => {
        const cluster = new TalosCluster(scope, 'lab', { ...ONE, workers: { apps: {} } });
        cluster.controlPlane.addPatch(
          ConfigPatch.fromObject({ machine: { certSANs: [cluster.findNode('lab-apps-1').address] } }),
        );
      });

      const { text, verdict } = await previewAndCompare(await lab.deploy(stack, { secondPlan: false }));

      expect(verdict).toBe('1 node created, 1 node may reboot, at most 1 control plane down, nothing destroyed');
      expect(text).toMatch(/lab-cp-1 +control plane +maybe reconfigured; maybe rebooted/);
      expect(text).toContain('lab-cp-1: the config is known only at apply');
    }));

  test('preview plans by itself, passes options on, shows why a plan fails, and leaves no file', () =>
    inLab({ from }, async (lab) => {
      const env = { TMPDIR: scratch() };
      const state = fs.readFileSync(join(lab.directory, 'terraform.tfstate'));

      const quiet = await spawned(lab, ['preview', '--fail-on', 'destroy', 'reboot'], env);
      const destroy = await spawned(lab, ['preview', '--fail-on', 'destroy', '--', '-destroy'], env);
      await lab.plan(stackOf({ ...ONE, diskSizeGiB: 15 }));
      const refused = await spawned(lab, ['preview'], env);

      expect(quiet).toMatchObject({
        code: 0,
        stdout: expect.stringMatching(/untouched\n\nno node changes, nothing destroyed\n$/),
      });
      expect(destroy).toMatchObject({ code: 1, stdout: expect.stringContaining('The whole cluster is destroyed') });
      expect(refused).toMatchObject({
        code: 1,
        stdout: '',
        stderr: expect.stringMatching(/\.\.\.\n\nrefused: A disk of lab-cp-1 would shrink.* \[disk-shrinks\]\n$/),
      });
      expect(fs.readdirSync(env.TMPDIR).filter((name) => name.startsWith('talos-proxmox'))).toEqual([]);
      expect(fs.readFileSync(join(lab.directory, 'terraform.tfstate'))).toEqual(state);
    }));

  test('nodes shows the lease, and which nodes are only in the code', () =>
    inLab({ from }, async (lab) => {
      await lab.plan(stackOf({ ...ONE, cpuCores: 8, workers: { apps: {} } }));
      fs.mkdirSync(join(lab.directory, '.terraform'));

      const [{ nodes }] = JSON.parse((await command(['nodes', '--json'], lab.directory, lab.env)).out).clusters;

      const { addresses, vmId } = lab.nodes['lab-cp-1'];
      expect(nodes).toMatchObject([
        { address: addresses[0], vmId, cpuCores: 2, deployed: true },
        { cpuCores: 8, deployed: false },
      ]);
      expect((await command(['nodes'], lab.directory, lab.env)).out).toContain('Not deployed yet: lab-apps-1');

      const cleaned = stackOf((stack) => {
        new LocalBackend(stack, { path: join(lab.directory, 'terraform.tfstate') });
        new TalosCluster(stack, 'lab', ONE);
      });
      expect((await command(['nodes'], cleaned)).out).toContain(addresses[0]);
    }));

  test('credentials writes private files, and overwrites none unasked', () =>
    inLab({ from }, async (lab) => {
      const folder = join(scratch(), 'my lab');
      const [kubeconfig, talosconfig, target] = ['kubeconfig', 'talosconfig', 'target'].map((name) =>
        join(folder, name),
      );
      const write = (...args) => command(['credentials', '--dir', folder, ...args], lab.directory, lab.env);
      const expectWritten = () => {
        const found = [kubeconfig, talosconfig].map((file) => [
          fs.readFileSync(file, 'utf8'),
          fs.lstatSync(file).mode & 0o777,
        ]);
        expect(found).toEqual(
          [lab.outputs().lab_kubeconfig, lab.outputs().lab_talosconfig].map((text) => [text, 0o600]),
        );
      };

      expect(await write()).toEqual({
        code: 0,
        err: '',
        out: `export KUBECONFIG='${kubeconfig}'\nexport TALOSCONFIG='${talosconfig}'\n`,
      });
      expectWritten();
      fs.chmodSync(kubeconfig, 0o644);
      expect(JSON.parse((await write('--json')).out)).toEqual({ kubeconfig, talosconfig });
      expectWritten();

      fs.rmSync(kubeconfig);
      fs.rmSync(talosconfig);
      fs.writeFileSync(target, 'another cluster');
      fs.symlinkSync(target, talosconfig);
      expect(await write()).toMatchObject({
        code: 2,
        err: expect.stringContaining(`will not overwrite ${talosconfig}; pass --force`),
      });
      expect(fs.readdirSync(folder)).toEqual(['.gitignore', 'talosconfig', 'target']);
      expect((await write('--force')).code).toBe(0);
      expectWritten();
      expect(fs.readFileSync(target, 'utf8')).toBe('another cluster');

      fs.rmSync(join(lab.directory, 'terraform.tfstate'));
      expect(await write()).toMatchObject({
        code: 2,
        err: expect.stringContaining('run `talos-proxmox deploy` first'),
      });
    }));
});

/** Secrets of every origin, in every kind of place. Each starts with `qz`, and none looks like a secret. */
const withSecrets = (round: 'old' | 'new') =>
  stackOf((stack) => {
    const variable = (name) => new TerraformVariable(stack, name, { sensitive: true }).stringValue;
    const random = new TerraformResource(stack, `made-${round}`, { terraformResourceType: 'random_password' });
    for (const [key, value] of Object.entries({ length: 5, numeric: false, special: false }))
      random.addOverride(key, value);
    const made = `qz${Token.asString(random.interpolationForAttribute('result'))}`;
    const [word, lines] = [variable('word'), variable('lines')];
    const patches = [
      ConfigPatch.fromObject({ machine: { env: { MODE: `is ${word}!`, ...(round === 'old' && { GONE: made }) } } }),
      ConfigPatch.fromObject({
        machine: { files: [{ path: '/var/note', op: 'create', permissions: 0o644, content: `a\n${lines}\nb\n` }] },
      }),
      ConfigPatch.fromYaml(`machine:\n  nodeAnnotations:\n    example.com/${word}: here\n`),
      ConfigPatch.fromObject({ machine: { nodeLabels: { TURNED: round === 'old' ? word : 'public' } } }),
      ConfigPatch.fromObject({ machine: { sysctls: { 'vm.swappiness': round === 'old' ? '10' : '20' } } }),
    ];
    new TalosCluster(stack, 'lab', {
      ...ONE,
      patches,
      description: word,
      vip: round === 'old' ? undefined : '198.18.0.250',
    });
  });

test.each(['terraform', 'tofu'] as const)('under %s, no secret shows, old or new, in any format', (binary) =>
  inLab({ binary, env: { TF_VAR_word: 'qzold', TF_VAR_lines: 'qzone\nqztwo' } }, async (lab) => {
    expect((await lab.deploy(withSecrets('old'), { secondPlan: false })).error).toBeUndefined();
    Object.assign(lab.env, { TF_VAR_word: 'qznew', TF_VAR_lines: 'qzone\nqzthree' });
    const { file, json, error } = await lab.plan(withSecrets('new'));
    expect(error).toBeUndefined();
    expect(JSON.stringify(json)).toMatch(/qzold[^]*qznew|qznew[^]*qzold/);

    const formats = [[], ['--json'], ['--markdown']];
    const results = [];
    for (const format of formats)
      results.push(await command(['preview', '--plan', file, ...format], lab.directory, lab.env));
    for (const format of formats) results.push(await previewOf(json, format));

    for (const { code, out, err } of results) {
      expect({ code, err }).toEqual({ code: 0, err: '' });
      expect(['qz', ...secretsOf(lab)].filter((secret) => out.includes(secret))).toEqual([]);
    }
    expect(JSON.parse(results[1].out).clusters[0].configDiffs[0].lines).toEqual(
      expect.arrayContaining([
        '- machine.sysctls."vm.swappiness": 10',
        '+ machine.sysctls."vm.swappiness": 20',
        '- machine.nodeLabels.TURNED: (hidden)',
        '+ machine.nodeLabels.TURNED: public',
        '+ machine.files[0].content: (hidden)',
        '+ machine.nodeAnnotations.(hidden): (hidden)',
      ]),
    );
  }),
);
