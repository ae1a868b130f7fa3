// Apps as users write them, run from their text.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as cdktf from 'cdktf';
import * as current from '../../src';
import { transformSync } from '@swc/core';

const read = (path: string) => readFileSync(join(__dirname, '../..', path), 'utf8');

export const README_APP = /```ts\n([^`]*)```/.exec(read('README.md'))![1]!;
export const exampleApp = (name: string): string => read(`examples/${name}/main.ts`);

/** Returns the app's stack, with `props` added to those of its cluster. */
export function synthApp(source: string, props = {}, library: typeof current = current) {
  const outdir = mkdtempSync(join(tmpdir(), 'app-'));
  let name = '';
  const modules: Record<string, unknown> = {
    cdktf: { ...cdktf, App: cdktf.App.bind(null, { outdir }) },
    'cdktf-talos-proxmox': {
      ...library,
      TalosCluster: class extends library.TalosCluster {
        public constructor(stack: cdktf.TerraformStack, id: string, own = {}) {
          super(stack, id, { ...own, ...props });
          name = stack.node.id;
        }
      },
    },
  };
  try {
    const { code } = transformSync(source, { jsc: { parser: { syntax: 'typescript' } }, module: { type: 'commonjs' } });
    new Function('require', 'exports', code)((id: string) => modules[id], {});
    return JSON.parse(readFileSync(join(outdir, 'stacks', name, 'cdk.tf.json'), 'utf8'));
  } finally {
    rmSync(outdir, { recursive: true });
  }
}
