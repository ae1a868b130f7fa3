import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TerraformVariable } from 'cdktf';
import { version } from '../../package.json';
import { Network, TalosCluster } from '../../src';
import { command, scratch } from './command.support';
import { project, STATIC } from './project.support';

const refusal = (text) => ({ code: 2, out: '', err: expect.stringContaining(text) });

async function listed(folder, args: string[] = [], env = {}) {
  const { stack, clusters } = JSON.parse((await command(['nodes', '--json', ...args], folder, env)).out);
  return clusters.map(({ id }) => `${stack}/${id}`);
}

test('--help names every command, and a typo gets a suggestion', async () => {
  const help = await command(['--help'], scratch());
  expect(help.code).toBe(0);
  expect(help.out).toMatch(/preview[^]*nodes[^]*credentials[^]*doctor[^]*Exit codes/);
  expect(await command(['prevew'], scratch())).toEqual(refusal('Did you mean preview?'));
  expect(await command([], scratch())).toEqual(refusal('Usage: talos-proxmox'));
});

test('--version is that of the package', async () => {
  expect(await command(['--version'], scratch())).toEqual({ code: 0, out: `${version}\n`, err: '' });
});

test('no control sequence reaches the terminal', async () => {
  const { err } = await command(['nodes', '--output', 'a\x1b[2J\x9bH\x1b[8m'], scratch(), {}, true);
  expect(err).toContain(String.raw`a\u001b[2J\u009bH\u001b[8m;`);
});

test('nodes works after synth, with no Terraform', async () => {
  const folder = project({
    home: (stack) =>
      new TalosCluster(stack, 'lab', {
        ...STATIC,
        hosts: ['pve10', 'pve2'],
        controlPlane: { ...STATIC.controlPlane, firstMacAddress: '02:00:00:00:00:01' },
        workers: {
          apps: {
            ...{
              network: Network.dhcp(),
              firstVmId: 301,
              firstMacAddress: '02:00:00:00:01:01',
              talosVersion: 'v1.13.2',
            },
            ...{ memoryMiB: 1536, dataDisks: { data: { slot: 1, sizeGiB: 100 } } },
            cpuCores: new TerraformVariable(stack, 'cores', {}).numberValue,
          },
        },
      }),
  });

  expect(await command(['nodes'], folder)).toEqual({
    code: 0,
    err: '',
    out: `Cluster lab: 4 nodes, as synthesized

NODE        ROLE           HOST   TALOS    ADDRESS
lab-cp-1    control plane  pve10  v1.13.9  192.0.2.11
lab-cp-2    control plane  pve2   v1.13.9  192.0.2.12
lab-cp-3    control plane  pve10  v1.13.9  192.0.2.13
lab-apps-1  worker         pve2   v1.13.2  (after deploy)

NODE        VM ID  MAC                CORES  MEMORY   DISK
lab-cp-1    201    02:00:00:00:00:01  2      2 GiB    20 GiB
lab-cp-2    202    02:00:00:00:00:02  2      2 GiB    20 GiB
lab-cp-3    203    02:00:00:00:00:03  2      2 GiB    20 GiB
lab-apps-1  301    02:00:00:00:01:01  ?      1.5 GiB  120 GiB

HOST   NODES  CORES  MEMORY   DISK
pve2   2      ?      3.5 GiB  140 GiB
pve10  2      4      4 GiB    40 GiB
`,
  });
});

test('the stack is the one with a cluster, or the one asked for', async () => {
  expect(await listed(project({ dns: () => {}, home: {} }))).toEqual(['home/lab']);
  const folder = project({
    dns: () => {},
    home: {},
    work: (stack) => ['1st', 'ci'].map((id) => new TalosCluster(stack, id)),
  });

  expect(await command(['nodes'], folder)).toEqual(
    refusal('several stacks have a cluster: home, work; choose one with --stack'),
  );
  expect(await listed(folder, ['--stack', 'work'])).toEqual(['work/1st', 'work/ci']);
  expect(await listed(folder, ['--cluster', 'ci'])).toEqual(['work/ci']);
  expect(await listed(join(folder, 'cdktf.out/stacks/home'))).toEqual(['home/lab']);
  expect(await command(['nodes', '-s', 'hom'], folder)).toEqual(
    refusal('there is no stack "hom"; found: dns, home, work'),
  );
  expect(await command(['nodes', '-c', 'x'], folder)).toEqual(refusal('there is no cluster "x"; found: lab, 1st, ci'));
  expect(await command(['doctor', '-s', 'dns'], folder)).toEqual(refusal('stack dns has no TalosCluster'));
  expect(await command(['credentials', '-s', 'work'], folder)).toEqual(
    refusal('several clusters: 1st, ci; choose one with --cluster'),
  );
});

test('another output folder is taken from the option, the environment or cdktf.json', async () => {
  const folder = project({ home: {} }, 'out');
  expect(await command(['nodes'], folder)).toEqual(refusal('run this beside cdktf.json'));
  expect(await listed(folder, ['--output', 'out'])).toEqual(['home/lab']);
  expect(await listed(folder, [], { CDKTF_OUTDIR: 'out' })).toEqual(['home/lab']);
  writeFileSync(join(folder, 'cdktf.json'), '{"output": "out"}');
  expect(await listed(folder)).toEqual(['home/lab']);

  writeFileSync(join(folder, 'out/stacks/home/cdk.tf.json'), '{"resource": ');
  expect(await command(['nodes'], folder)).toEqual(refusal('cdk.tf.json is damaged'));
});

test('without Terraform, preview and credentials say so, and nodes falls back on the code', async () => {
  const folder = project({ home: {} });
  mkdirSync(join(folder, 'cdktf.out/stacks/home/.terraform'));
  const env = { TERRAFORM_BINARY_NAME: './no-such-program' };

  expect(await command(['preview', '--skip-synth'], folder, env)).toEqual(
    refusal('name the program in TERRAFORM_BINARY_NAME'),
  );
  expect(await command(['credentials'], folder, env)).toEqual(refusal('cannot run'));
  expect(existsSync(join(folder, 'kubeconfig'))).toBe(false);
  expect(await command(['nodes'], folder, env)).toEqual({
    code: 0,
    out: expect.stringContaining('as synthesized'),
    err: expect.stringContaining('warning: showing the code alone'),
  });
  expect((await command(['nodes', '--no-state'], folder, env)).err).toBe('');
});

test('credentials explains `outputs: false`', async () => {
  expect(await command(['credentials'], project({ home: { outputs: false } }))).toEqual(refusal('outputs: false'));
});
