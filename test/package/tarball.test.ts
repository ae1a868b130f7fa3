import { readFileSync, statSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, join, relative } from 'node:path';
import { filesIn } from '../../scripts/package/digest';
import { packed } from '../../scripts/package/pack';
import { bin, readJson, ROOT, run } from '../../scripts/package/shell';

const REQUIRE = /(?<![.\w])(?:require|import)\(['"]([^'"]+)['"]\)/g;
/** What the compiler leaves of a file that declares only types. */
const ONLY_TYPES = /^("use strict";\n|Object\.defineProperty\(exports, "__esModule".*\n|\/\/.*\n)+$/;

let tarball, folder, manifest, files;
beforeAll(async () => {
  ({ tarball, folder } = await packed());
  manifest = readJson(folder, 'package.json');
  files = filesIn(folder).map((file) => relative(folder, file));
});

const read = (file) => readFileSync(join(folder, file), 'utf8');

/** The files, and the packages, that the entry point and the command load. */
function loaded() {
  const own = new Set([manifest.main, ...Object.values(manifest.bin)]);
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
  const isNeeded = (file) => own.has(file) || (file.endsWith('.js') && ONLY_TYPES.test(read(file)));
  const rest = files.filter((file) => !file.startsWith('node_modules/') && !isNeeded(file.replace(/\.d\.ts$/, '.js')));

  // Messages point to pages of the manual.
  expect(rest).toContain('docs/troubleshooting.md');
  expect(rest.filter((file) => !file.startsWith('docs/'))).toEqual([
    '.jsii',
    'CHANGELOG.md',
    'LICENSE',
    'NOTICE',
    'README.md',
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

test('publint has nothing to say', async () => {
  expect(await run(ROOT, [bin('publint'), 'run', tarball, '--strict'])).toContain('All good');
});

test('its types are right under every module resolution', async () => {
  expect(await run(ROOT, [bin('attw'), tarball, '--no-definitely-typed'])).toContain('No problems found');
});
