import { cpSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { digest } from '../../scripts/package/digest';
import { packed } from '../../scripts/package/pack';
import { remove, run, scratch } from '../../scripts/package/shell';
import * as library from '../../src';
import { expectToDeploy, firstApp, FLAVOURS, install } from './apps.support';

const home = scratch();
const folders = { tarball: join(home, 'tarball'), git: join(home, 'git') };
let reference;

/** A repository of the checkout as it stands, committed or not. */
async function gitUrlOf(source) {
  const repository = join(home, 'repository');
  const git = ['git', '-c', 'user.name=test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false'];
  cpSync(source, repository, { recursive: true });
  for (const step of [['init'], ['add', '.'], ['commit', '--no-verify', '-m', 'Test']]) {
    await run(repository, [...git, ...step]);
  }
  return `git+${pathToFileURL(repository)}`;
}

beforeAll(async () => {
  const { tarball, source } = await packed();
  for (const [from, spec] of Object.entries({ tarball, git: await gitUrlOf(source) })) {
    mkdirSync(folders[from]);
    await install(folders[from], ['cdktf', 'constructs', spec]);
  }
  reference = await FLAVOURS.CommonJS(folders.tarball, firstApp());
});

afterAll(() => remove(home));

test('both installs hold the same files', () => {
  const contents = (folder) => digest(join(folder, 'node_modules/cdktf-talos-proxmox'), ['.']);

  expect(contents(folders.git)).toBe(contents(folders.tarball));
});

test("the README's first app deploys", () => expectToDeploy(reference));

// The two installs hold the same files, so one of them shows how those files compile and load.
test.each(['TypeScript', 'ES modules'])('the first app gives that same stack from %s', async (flavour) => {
  expect(await FLAVOURS[flavour](folders.tarball, firstApp())).toEqual(reference);
});

test('an ES module can import every export by name', async () => {
  const script = "console.log(JSON.stringify(Object.keys(await import('cdktf-talos-proxmox'))))";

  const names = JSON.parse(await run(folders.tarball, [process.execPath, '--input-type=module', '--eval', script]));

  expect(names).toEqual(expect.arrayContaining(Object.keys(library)));
});

describe.each(Object.entries(folders))('installed from %s', (_, folder) => {
  test('the first app gives that same stack, and the command lists its nodes', async () => {
    expect(await FLAVOURS.CommonJS(folder, firstApp())).toEqual(reference);

    const table = await run(folder, [join(folder, 'node_modules/.bin/talos-proxmox'), 'nodes', '--no-state']);

    expect(table).toMatch(/home-apps-3 .*10\.0\.0\.23/);
  });
});
