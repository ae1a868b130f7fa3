// Makes the command one file. jsii would otherwise ship the whole tree of each library that only the command uses.
import fs from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { root } from '../install.mjs';

const readManifest = (folder) => JSON.parse(fs.readFileSync(join(root, folder, 'package.json'), 'utf8'));

const { main, bin, dependencies, engines } = readManifest('.');
const COMMAND = bin['talos-proxmox'];
const LICENCES = `${COMMAND}.LICENSE.txt`;

const OPTIONS = {
  absWorkingDir: root,
  bundle: true,
  metafile: true,
  platform: 'node',
  target: engines.node.replace('>=', 'node'),
  // The bundle names its sources, and those names must not depend on where a linked package lies.
  preserveSymlinks: true,
};

function licenceOf(folder) {
  const { name, version, license } = readManifest(folder);
  const files = fs.readdirSync(join(root, folder)).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  if (files.length === 0) throw new Error(`${folder} has no licence file, so the command cannot carry it`);
  const texts = files.map((file) => fs.readFileSync(join(root, folder, file), 'utf8').trim());
  return [`=== ${name} ${version} (${license}) ===`, ...texts].join('\n\n');
}

/** Writes the command, and beside it the licences of the packages in it. Returns both paths. */
export function bundleCommand() {
  const { metafile } = buildSync({
    ...OPTIONS,
    entryPoints: ['src/cli/main.ts'],
    outfile: COMMAND,
    // The library brings these anyway.
    external: Object.keys(dependencies),
  });
  const folders = Object.keys(metafile.inputs).flatMap(
    (file) => file.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
  );
  fs.writeFileSync(join(root, LICENCES), `${[...new Set(folders)].sort().map(licenceOf).join('\n\n')}\n`);
  // npm would do this at install, but the Python package unpacks the tarball itself.
  fs.chmodSync(join(root, COMMAND), 0o755);
  return [COMMAND, LICENCES].map((file) => join(root, file));
}

/** The compiled files that an import of the library can load. */
export function libraryFiles() {
  const { metafile } = buildSync({ ...OPTIONS, entryPoints: [main], packages: 'external', write: false });
  return Object.keys(metafile.inputs).map((file) => join(root, file));
}
