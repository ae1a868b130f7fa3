// The README's first app, in a folder outside the checkout.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { openLab } from '../simulator';
import { firstBlock } from './markdown.support';
import { bin, readJson, remove, run, writeJson } from '../../scripts/package/shell';

export const firstApp = () => firstBlock('README.md', 'ts');

export async function install(folder: string, specs: string[], manifest = {}) {
  writeJson(join(folder, 'package.json'), { private: true, ...manifest });
  await run(folder, ['npm', 'install', '--prefer-offline', ...specs]);
}

/** The local backend's path is all that tells in which folder a stack was synthesized. */
export function withoutBackend({ terraform: { backend, ...terraform }, ...config }) {
  return { ...config, terraform };
}

/** Runs an app that has one stack, and returns its cdk.tf.json, without the backend. */
export async function synthesize(folder: string, command: string[]) {
  const outdir = join(folder, 'cdktf.out');
  remove(outdir);
  await run(folder, command, { CDKTF_OUTDIR: outdir });
  const [stack] = Object.values<{ synthesizedStackPath: string }>(readJson(outdir, 'manifest.json').stacks);
  return withoutBackend(readJson(outdir, stack!.synthesizedStackPath));
}

function asJavaScript(file: string, module: ts.ModuleKind) {
  return (folder: string, source: string) => {
    const compilerOptions = { module, target: ts.ScriptTarget.ES2022 };
    writeFileSync(join(folder, file), ts.transpileModule(source, { compilerOptions }).outputText);
    return synthesize(folder, [process.execPath, file]);
  };
}

/** Each writes an app into the folder and synthesizes it. */
export const FLAVOURS = {
  async TypeScript(folder: string, source: string) {
    writeFileSync(join(folder, 'main.ts'), source);
    // Without skipLibCheck, so that the package's declarations are checked as a user's compiler reads them.
    await run(folder, [bin('tsc'), '--strict', '--module', 'node16', '--lib', 'es2022', 'main.ts']);
    return synthesize(folder, [process.execPath, 'main.js']);
  },
  CommonJS: asJavaScript('main.cjs', ts.ModuleKind.CommonJS),
  'ES modules': asJavaScript('main.mjs', ts.ModuleKind.ES2022),
};

/** Deploys the first app on the simulator. */
export async function expectToDeploy(config) {
  const lab = await openLab();
  try {
    const { ok, error, secondPlanEmpty } = await lab.deploy(config);

    expect({ ok, error, secondPlanEmpty }).toEqual({ ok: true, error: undefined, secondPlanEmpty: true });
    expect(Object.keys(lab.nodes)).toHaveLength(6);
    expect(lab.outputs().home_kubeconfig).toContain('https://10.0.0.10:6443');
  } finally {
    await lab.close();
  }
}
