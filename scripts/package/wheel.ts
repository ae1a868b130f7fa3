// The Python package: jsii's bindings around the npm package.
import fs from 'node:fs';
import { join } from 'node:path';
import { packed } from './pack';
import { bin, inScratch, readJson, ROOT, run, writeJson } from './shell';

/** Makes a virtual environment in `folder`, and returns its Python. */
export async function createVenv(folder: string): Promise<string> {
  await run(folder, ['python3', '-m', 'venv', '.venv']);
  return join(folder, '.venv/bin/python');
}

/** Builds the wheel with the pip of `python`, and returns its path in `outdir`. */
export async function buildWheel(python: string, outdir: string): Promise<string> {
  const { folder } = await packed();
  return inScratch(async (cwd) => {
    fs.cpSync(folder, join(cwd, 'package'), { recursive: true });
    fs.symlinkSync(join(ROOT, 'node_modules'), join(cwd, 'node_modules'));
    // jsii-pacmak packs the folder again, and `prepare` has no source here.
    const { scripts, ...manifest } = readJson(folder, 'package.json');
    writeJson(join(cwd, 'package/package.json'), manifest);
    await run(cwd, [
      bin('jsii-pacmak'),
      '--targets=python',
      '--code-only',
      '--no-npmignore',
      '--outdir=out',
      'package',
    ]);
    await run(cwd, [python, '-m', 'pip', 'wheel', '--no-deps', '--wheel-dir=wheel', './out/python']);
    fs.cpSync(join(cwd, 'wheel'), outdir, { recursive: true });
    return join(outdir, ...fs.readdirSync(join(cwd, 'wheel')));
  });
}
