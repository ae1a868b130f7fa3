// Tells whether a build is current.
/* eslint-disable @typescript-eslint/no-require-imports -- CommonJS, so that both Jest and plain Node load it */
const { createHash } = require('node:crypto');
const fs = require('node:fs');
const { join, relative } = require('node:path');

/** Everything that the package is made from. */
const SOURCES = [
  ...['src', '.gen', 'docs', 'renovate', 'README.md', 'CHANGELOG.md', 'LICENSE', 'NOTICE'],
  ...['package.json', 'package-lock.json', 'tsconfig.json', 'scripts/prepare.mjs', 'scripts/package/bundle.mjs'],
];

/** The files at or under a path, in a fixed order. */
function filesIn(path) {
  const stat = fs.statSync(path, { throwIfNoEntry: false });
  if (!stat?.isDirectory()) return stat ? [path] : [];
  const names = fs.readdirSync(path).sort();
  return names.flatMap((name) => filesIn(join(path, name)));
}

/** A hash of the names and contents of the files at `paths` in `folder`. */
function digest(folder, paths) {
  const hash = createHash('sha256');
  for (const file of paths.flatMap((path) => filesIn(join(folder, path)))) {
    hash.update(`${relative(folder, file)}\0`).update(fs.readFileSync(file));
  }
  return hash.digest('hex').slice(0, 16);
}

module.exports = { SOURCES, filesIn, digest };
