// `npm run package`: writes the npm tarball to dist/js and the Python wheel to dist/python. It publishes nothing.
import { cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import { packed } from './package/pack';
import { inScratch, remove, ROOT } from './package/shell';
import { buildWheel, createVenv } from './package/wheel';

void inScratch(async (folder) => {
  const dist = join(ROOT, 'dist');
  const { tarball } = await packed();
  const copy = join(dist, 'js', basename(tarball));
  remove(dist);
  cpSync(tarball, copy);
  console.log(copy);
  console.log(await buildWheel(await createVenv(folder), join(dist, 'python')));
});
