import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { App, TerraformStack, TerraformVariable } from 'cdktf';
import { TalosCluster, TalosClusterProps } from '../../src';

/**
 * Synthesizes the cluster `lab` below `parent`, and returns the stack's folder. `secret` is the variable of that name.
 * It is not marked sensitive, so whatever hides it is the library's doing.
 */
export function synthCluster(
  parent: string,
  props: (secret: string, stack: TerraformStack) => TalosClusterProps,
): string {
  const app = new App({ outdir: mkdtempSync(join(parent, 'out-')) });
  const stack = new TerraformStack(app, 'test');
  new TalosCluster(stack, 'lab', props(new TerraformVariable(stack, 'secret', { type: 'string' }).stringValue, stack));
  app.synth();
  return join(app.outdir, 'stacks/test');
}
