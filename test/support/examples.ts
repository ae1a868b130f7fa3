import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Config } from '../simulator';

const ROOT = join(__dirname, '../../examples');

export const EXAMPLES = readdirSync(ROOT).filter((name) => existsSync(join(ROOT, name, 'main.ts')));

export interface Example {
  /** The first stack's folder, which holds cdk.tf.json. */
  folder: string;
  config: Config;
  warnings: string[];
  /** Deletes the folder. */
  remove(): void;
}

/** Runs an example's app in this process. Modules are cached, so a test file can ask for each example once. */
export async function synthExample(name: string): Promise<Example> {
  const outdir = mkdtempSync(join(tmpdir(), `example-${name}-`));
  const remove = () => rmSync(outdir, { recursive: true, force: true });
  const read = (...path: string[]) => JSON.parse(readFileSync(join(...path), 'utf8'));
  process.env.CDKTF_OUTDIR = outdir;
  try {
    await import(join(ROOT, name, 'main.ts'));
    const [stack = ''] = readdirSync(join(outdir, 'stacks'));
    const folder = join(outdir, 'stacks', stack);
    const { annotations } = read(outdir, 'manifest.json').stacks[stack] as { annotations: { message: string }[] };
    return { folder, config: read(folder, 'cdk.tf.json'), warnings: annotations.map(({ message }) => message), remove };
  } catch (error) {
    remove();
    throw error;
  } finally {
    delete process.env.CDKTF_OUTDIR;
  }
}
