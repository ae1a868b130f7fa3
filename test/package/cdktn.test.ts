import { packed } from '../../scripts/package/pack';
import { remove, scratch } from '../../scripts/package/shell';
import { expectToDeploy, firstApp, FLAVOURS, install } from './apps.support';
import { firstBlock } from './markdown.support';

const folder = scratch();
const documented = JSON.parse(firstBlock('docs/install.md', 'json'));
const app = firstApp().replace("from 'cdktf'", "from 'cdktn'");

afterAll(() => remove(folder));

// One folder, as a user meets it: first the error, then the fix that the error names.
describe('an app on cdktn', () => {
  test('that gets the real cdktf as a peer is told what to do', async () => {
    const { cdktf, ...dependencies } = documented.dependencies;
    await install(folder, [(await packed()).tarball], { dependencies });

    await expect(FLAVOURS.CommonJS(folder, app)).rejects.toThrow(
      /is in a cdktn stack, but this library has loaded cdktf.*"npm:cdktn@.*"overrides".*\[framework-mixed\]/,
    );
  });

  test('that is set up as documented compiles and deploys', async () => {
    await install(folder, [(await packed()).tarball], documented);

    const config = await FLAVOURS.TypeScript(folder, app);

    expect(config['//'].metadata.version).toMatch(/^0\.24\./);
    await expectToDeploy(config);
  });
});
