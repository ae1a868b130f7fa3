import { TerraformStack } from 'cdktf';
import { Construct } from 'constructs';
import { cleanId } from '../../spec/props';
import { sha256 } from '../../contract/identity';
import { isToken } from '../../util/tokens';

/** By convention these stand for their scope, and add nothing to a name. */
const HIDDEN = ['Default', 'Resource'];

/** Leaves room for a group's ID and a slot in a hostname. */
const LONGEST = 32;

/**
 * What stands for a construct in Terraform addresses, and so can never change. A lower-case ID is taken as it is,
 * wherever its construct sits. Any other counts with its path below the stack, or below `within`: `Prod/Cluster` gives
 * `prod-cluster`. The result depends on no sibling, since removing one would then rename a running cluster.
 */
export function scopedId(scope: Construct, id: string, within?: Construct): string {
  if (typeof id !== 'string' || id === '' || isToken(id) || cleanId('', id).length === 0) return id;
  const { scopes } = scope.node;
  const top = scopes.reduce((last, each, index) => (each === within || TerraformStack.isStack(each) ? index : last), 0);
  const path = [...scopes.slice(top + 1).map(({ node }) => node.id), id].filter((part) => !HIDDEN.includes(part));
  const text = path.join('/') || id;
  const words =
    text
      .replace(/([a-z\d])([A-Z])/g, '$1-$2')
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? [];
  const name = words.join('-');
  if (name && name.length <= LONGEST && /^[ -~]+$/.test(text)) return name;
  return [name.slice(0, LONGEST - 9).replace(/-$/, ''), sha256(text).slice(0, 8)].filter(Boolean).join('-');
}
