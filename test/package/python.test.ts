import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readJson, remove, ROOT, run, scratch } from '../../scripts/package/shell';
import { buildWheel, createVenv } from '../../scripts/package/wheel';
import { synthExample } from '../support/examples';
import { synthesize, withoutBackend } from './apps.support';
import { firstBlock } from './markdown.support';

const folder = scratch();
// Keeps jsii's unpacked packages out of the user's cache.
process.env.JSII_RUNTIME_PACKAGE_CACHE_ROOT = join(folder, 'cache');
let python;

beforeAll(async () => {
  python = await createVenv(folder);
  await run(folder, [python, '-m', 'pip', 'install', '--no-compile', await buildWheel(python, folder)]);
});

afterAll(() => remove(folder));

test('the Python example synthesizes the same JSON as its TypeScript twin', async () => {
  const twin = await synthExample('production');
  twin.remove();

  const config = await synthesize(folder, [python, join(ROOT, 'examples/python/main.py')]);

  expect(config).toEqual(withoutBackend(twin.config));
});

test('the sample in docs/install.md synthesizes, and the command lists its nodes', async () => {
  writeFileSync(join(folder, 'sample.py'), firstBlock('docs/install.md', 'python'));

  const config = await synthesize(folder, [python, 'sample.py']);
  const table = await run(folder, [join(dirname(python), 'talos-proxmox'), 'nodes', '--no-state']);

  expect(Object.keys(config.resource.talos_machine)).toHaveLength(6);
  expect(table).toMatch(/home-apps-3 .*10\.0\.0\.23/);
});

test('providers, methods, errors and an add-on of your own work from Python', async () => {
  const outdir = join(folder, 'callbacks');

  const seen = JSON.parse(await run(folder, [python, join(__dirname, 'callbacks.py')], { CDKTF_OUTDIR: outdir }));

  const config = readJson(outdir, 'stacks/python/cdk.tf.json');
  const vm = config.resource.proxmox_virtual_environment_vm['lab_node_lab-apps-2'];
  expect(seen).toEqual({
    nodes: ['lab-apps-1', 'lab-apps-2'],
    role: 'WORKER',
    error: expect.stringContaining('memoryMiB: 512'),
  });
  expect(vm).toMatchObject({ provider: 'proxmox.site', timeout_create: 3600 });
  expect(config.resource.terraform_data.marker.depends_on).toEqual(['null_resource.lab_workload']);
  for (const text of ['from-python', 'siderolabs/iscsi-tools', 'nas:iso/t.iso']) {
    expect(JSON.stringify(config)).toContain(text);
  }
});
