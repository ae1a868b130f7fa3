// Runs `npm pack` on a copy of the checkout, so that lib/ stays as it is for whatever else is running.
import fs from 'node:fs';
import { basename, join } from 'node:path';
import { lock } from 'proper-lockfile';
import { digest, SOURCES } from './digest';
import { inScratch, readJson, remove, ROOT, run } from './shell';

const CACHE = join(ROOT, '.tools/cache/package');
const NOT_SOURCE = /^(\.(git|jsii|terraform|tools|venv)|cdktf\.out|dist|lib|node_modules|.*\.tfstate.*|.*\.tgz)$/;
const HOUR = 3_600_000;

export interface Packed {
  readonly tarball: string;
  /** The tarball's contents. */
  readonly folder: string;
  /** The copy of the checkout that it was made from. */
  readonly source: string;
}

/** Links the checkout's dependencies, and copies the bundled ones, since npm packs no link. */
function borrowDependencies(folder: string): void {
  const packages: Record<string, { inBundle?: boolean }> = readJson(ROOT, 'package-lock.json').packages;
  for (const [path, { inBundle }] of Object.entries(packages)) {
    const isNested = path.includes('/node_modules/');
    if (inBundle && !isNested) fs.cpSync(join(ROOT, path), join(folder, path), { recursive: true });
  }
  for (const name of fs.readdirSync(join(ROOT, 'node_modules'))) {
    const link = join(folder, 'node_modules', name);
    if (!name.startsWith('.') && !fs.existsSync(link)) fs.symlinkSync(join(ROOT, 'node_modules', name), link);
  }
}

async function packInto(target: string): Promise<void> {
  const source = join(target, 'source');
  for (const name of fs.readdirSync(ROOT)) {
    const filter = (path: string) => !NOT_SOURCE.test(basename(path));
    if (filter(name)) fs.cpSync(join(ROOT, name), join(source, name), { recursive: true, filter });
  }
  await inScratch(async (folder) => {
    fs.cpSync(source, folder, { recursive: true });
    borrowDependencies(folder);
    const name = await run(folder, ['npm', 'pack', '--loglevel=error', '--pack-destination', target]);
    await run(target, ['tar', '-xzf', name.trim().split('\n').at(-1) ?? '']);
  });
}

function dropOldBuilds(): void {
  for (const name of fs.readdirSync(CACHE)) {
    if (fs.statSync(join(CACHE, name)).mtimeMs < Date.now() - HOUR) remove(join(CACHE, name));
  }
}

/** The package as the checkout would ship it now. It is built once, however many processes ask. */
export async function packed(): Promise<Packed> {
  const target = join(CACHE, digest(ROOT, SOURCES));
  fs.mkdirSync(CACHE, { recursive: true });
  const release = await lock(CACHE, { stale: 60_000, retries: { retries: 3000, factor: 1, minTimeout: 200 } });
  try {
    if (!fs.existsSync(target)) {
      const unfinished = join(CACHE, 'unfinished');
      dropOldBuilds();
      remove(unfinished);
      await packInto(unfinished);
      fs.renameSync(unfinished, target);
    }
  } finally {
    await release();
  }
  const { name, version } = readJson(target, 'package/package.json');
  return {
    tarball: join(target, `${name}-${version}.tgz`),
    folder: join(target, 'package'),
    source: join(target, 'source'),
  };
}
