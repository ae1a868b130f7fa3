// First deploys, kept on disk so that all test files and workers share them.
import fs from 'node:fs';
import { join } from 'node:path';
import type { Snapshot } from '../simulator/lab/types';
import { sha256 } from '../simulator/plugin/values';
import { cacheFolder, toolPath } from '../simulator/tools';

const ROOT = join(__dirname, '../..');

const filesUnder = (folder: string) =>
  fs
    .readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })
    .map((path) => join(ROOT, folder, path))
    .filter((path) => fs.statSync(path).isFile())
    .sort();

let environment: string | undefined;

/** All that decides a deploy besides its own inputs. The date is there because certificates age. */
function environmentDigest(): string {
  const assets = filesUnder('src').filter((path) => !path.endsWith('.ts'));
  const sources = [...filesUnder('test/simulator'), ...filesUnder('schemas'), ...assets];
  const programs = (['terraform', 'tofu', 'talosctl'] as const).map((name) => fs.statSync(toolPath(name)).size);
  return sha256([new Date().toDateString(), programs, sources.map((path) => fs.readFileSync(path))].join('\n'));
}

/** The snapshot that `deploy` gives. It runs only if no test has run it with these inputs and this simulator. */
export async function sharedSnapshot(inputs: unknown, deploy: () => Promise<Snapshot>): Promise<Snapshot> {
  environment ??= environmentDigest();
  const file = join(cacheFolder(), `snapshot-${sha256(JSON.stringify([environment, inputs]))}.json`);
  if (!fs.existsSync(file)) {
    const draft = `${file}.${process.pid}`;
    fs.mkdirSync(cacheFolder(), { recursive: true });
    fs.writeFileSync(draft, JSON.stringify(await deploy()));
    fs.renameSync(draft, file);
  }
  return JSON.parse(fs.readFileSync(file, 'utf8'));
}
