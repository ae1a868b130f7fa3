import { TerraformStack } from 'cdktf';
import { Problem } from '../util/problem';

const RTTI = Symbol.for('jsii.rtti');

/** `cdktf` or `cdktn`: the package that a stack class really comes from, whatever name it was installed under. */
function frameworkOf(stackClass: unknown): string | undefined {
  for (let each = stackClass; each; each = Object.getPrototypeOf(each)) {
    const { fqn = '' } = (each as { [RTTI]?: { fqn?: string } })[RTTI] ?? {};
    const name = /^(cdkt[fn])\.TerraformStack$/.exec(fqn)?.[1];
    if (name) return name;
  }
  return undefined;
}

const FIXES: Record<string, string> = {
  cdktn:
    'in package.json, add "cdktf": "npm:cdktn@<your cdktn version>" to "dependencies" and "cdktf": "$cdktf" to ' +
    '"overrides", then run npm install; in Python, use cdktf',
  cdktf: 'install one of the two under the name cdktf, for the app and the library alike',
};

/**
 * Each framework takes the other's constructs for its own, and then crashes at synth.
 * @internal
 */
export function frameworkProblems(stack: TerraformStack): Problem[] {
  const [theirs, ours] = [stack.constructor, TerraformStack].map(frameworkOf);
  if (!theirs || !ours || theirs === ours) return [];
  const reason = `is in a ${theirs} stack, but this library has loaded ${ours}, and the two cannot be mixed`;
  return [{ code: 'framework-mixed', path: 'scope', reason, fix: FIXES[theirs] ?? '' }];
}
