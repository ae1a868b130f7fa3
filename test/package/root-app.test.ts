// The checkout is itself a CDKTF app. These run the cdktf CLI in a folder that holds the root's cdktf.json.
import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from '../../scripts/package/digest';
import { bin, readJson, remove, ROOT, run, scratch } from '../../scripts/package/shell';
import { toolEnv } from '../simulator/tools';
import { synthExample } from '../support/examples';
import { withoutBackend } from './apps.support';

const folder = scratch();
const cdktf = (verb) =>
  run(folder, [bin('cdktf'), verb], { ...toolEnv(), CDKTF_HOME: join(folder, '.cdktf'), DISABLE_VERSION_CHECK: '1' });

beforeAll(() => {
  for (const name of ['cdktf.json', 'package.json', '.gen']) {
    cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  }
  for (const name of ['examples', 'node_modules']) symlinkSync(join(ROOT, name), join(folder, name));
});

afterAll(() => remove(folder));

test("cdktf synth gives the README's app", async () => {
  const minimal = await synthExample('minimal');
  minimal.remove();

  await cdktf('synth');

  const config = readJson(folder, 'cdktf.out/stacks/talos/cdk.tf.json');
  expect(withoutBackend(config)).toEqual(withoutBackend(minimal.config));
});

test('cdktf get leaves the generated files alone', async () => {
  await cdktf('get');

  expect(digest(folder, ['.gen'])).toBe(digest(ROOT, ['.gen']));
});
