// npm's `prepare`: builds lib/ and .jsii as they are shipped, for `npm pack` and for an install from git.
// `npm run build` is the quick build, without jsii's assembly and run-time type information, and unbundled.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { bundleCommand, libraryFiles } from './package/bundle.mjs';
import { digest, filesIn, SOURCES } from './package/digest.js';
import { root, run } from './install.mjs';

const LIB = join(root, 'lib');
const STAMP = join(root, 'node_modules/.cache/jsii-build');

// JSII6 wants the oldest peers as dev dependencies; JSII5018 is about C#, for which there is no package.
const JSII = ['node_modules/jsii/bin/jsii', '--fail-on-warnings', '--silence-warnings', 'JSII6', 'JSII5018'];

/** The declaration files that the entry point leads to. `exports` hides the others. */
function publicDeclarations() {
  const found = new Set([join(LIB, 'src/index.d.ts')]);
  for (const file of found) {
    for (const [, path] of fs.readFileSync(file, 'utf8').matchAll(/(?:from |import\(?\s?)['"](\.[^'"]*)['"]/g)) {
      const base = join(dirname(file), path);
      found.add(fs.existsSync(`${base}.d.ts`) ? `${base}.d.ts` : join(base, 'index.d.ts'));
    }
  }
  return found;
}

const state = () => digest(root, [...SOURCES, 'lib', '.jsii']);

// An install from git runs this script twice.
if (!fs.existsSync(STAMP) || fs.readFileSync(STAMP, 'utf8') !== state()) {
  // The output of `npm pack` is the tarball's name.
  run(process.execPath, JSII, { stdio: ['ignore', 2, 2] });
  const needed = new Set([...libraryFiles(), ...publicDeclarations(), ...bundleCommand()]);
  for (const file of filesIn(LIB)) {
    if (!needed.has(file)) fs.rmSync(file);
  }
  fs.mkdirSync(dirname(STAMP), { recursive: true });
  fs.writeFileSync(STAMP, state());
}
