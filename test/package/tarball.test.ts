import { readFileSync, statSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, join, relative } from 'node:path';
import { filesIn } from '../../scripts/package/digest';
import { packed } from '../../scripts/package/pack';
import { bin, readJson, ROOT, run } from '../../scripts/package/shell';

const COMMAND = 'lib/src/cli/main.js';
const LICENCES = `${COMMAND}.LICENSE.txt`;
const REQUIRE = /(?<![.\w])(?:require|import)\(['"]([^'"]+)['"]\)/g;

let tarball, folder, manifest, files;
beforeAll(async () => {
  ({ tarball, folder } = await packed());
  manifest = readJson(folder, 'package.json');
  files = filesIn(folder).map((file) => relative(folder, file));
});

const read = (file) => readFileSync(join(folder, file), 'utf8');

/** The files, and the packages, that these entry points load. */
function loaded(entries = [manifest.main, COMMAND]) {
  const own = new Set(entries);
  const packages = new Set();
  for (const file of own) {
    for (const [, name] of read(file).matchAll(REQUIRE)) {
      const path = join(dirname(file), name);
      const candidates = [path, `${path}.js`, `${path}/index.js`];
      if (name.startsWith('.')) own.add(candidates.find((each) => files.includes(each)) ?? path);
      else if (!isBuiltin(name)) packages.add(/^(@[^/]+\/)?[^/]+/.exec(name)[0]);
    }
  }
  return { own, packages };
}

test('it holds only what runs, its types, its assembly, its manual and its licence', () => {
  const { own } = loaded();
  const rest = files.filter((file) => !/^node_modules\/|\.d\.ts$/.test(file) && !own.has(file));

  // Messages point to pages of the manual.
  expect(rest).toContain('docs/troubleshooting.md');
  expect(rest.filter((file) => !file.startsWith('docs/'))).toEqual([
    '.jsii',
    'CHANGELOG.md',
    'LICENSE',
    'NOTICE',
    'README.md',
    LICENCES,
    'package.json',
    'renovate/default.json',
  ]);
  expect(statSync(tarball).size).toBeLessThan(1_500_000);
});

test('it declares exactly the packages that it loads, and bundles those that jsii cannot share', () => {
  const { dependencies, peerDependencies, bundleDependencies } = manifest;
  const inside = Object.keys(dependencies).filter((name) => files.includes(`node_modules/${name}/package.json`));

  expect([...loaded().packages].sort()).toEqual(Object.keys({ ...dependencies, ...peerDependencies }).sort());
  expect(inside).toEqual(Object.keys(dependencies).filter((name) => !name.startsWith('@cdktf/')));
  expect(inside).toEqual([...bundleDependencies].sort());
});

test('the command is one file, of which the library loads nothing', () => {
  expect(files.filter((file) => file.includes('/src/cli/'))).toEqual([COMMAND, LICENCES]);
  expect([...loaded([COMMAND]).own]).toEqual([COMMAND]);
  expect([...loaded([manifest.main]).own]).not.toContain(COMMAND);
});

test('it has the licence of each package inside the command', () => {
  // esbuild heads the code of each source file with its path.
  const inside = [...read(COMMAND).matchAll(/^\/\/ (.*node_modules\/(?:@[^/]+\/)?[^/]+)\//gm)].map(([, path]) => path);

  expect(inside).toContain('node_modules/commander');
  for (const path of new Set(inside)) {
    const { name, version } = readJson(ROOT, path, 'package.json');
    expect(read(LICENCES)).toContain(`=== ${name} ${version} `);
  }
  expect(read(LICENCES)).toContain(readFileSync(join(ROOT, 'node_modules/commander/LICENSE'), 'utf8').trim());
});

test('publint has nothing to say', async () => {
  expect(await run(ROOT, [bin('publint'), 'run', tarball, '--strict'])).toContain('All good');
});

test('its types are right under every module resolution', async () => {
  expect(await run(ROOT, [bin('attw'), tarball, '--no-definitely-typed'])).toContain('No problems found');
});
