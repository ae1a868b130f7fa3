import { TerraformProvider, TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { logicalId } from '../../state/addresses';
import { isPlainObject } from '../../util/data';
import { Attributes } from '../syntax';

/** The bindings add a suffix to a name that a construct has already. */
const argumentName = (prop: string): string =>
  prop.replace(/Attribute$/, '').replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

function toArguments(props: unknown): unknown {
  if (Array.isArray(props)) return props.map(toArguments);
  if (!isPlainObject(props)) return props;
  const result: Attributes = {};
  for (const [prop, value] of Object.entries(props)) {
    if (value !== undefined) result[argumentName(prop)] = toArguments(value);
  }
  return result;
}

/**
 * A resource that takes the props of a binding, without its class. That class records a stack trace for each nested
 * block, some thirty for a VM. Every key is renamed, so the props must hold no map with keys of the user's.
 */
export class LeanResource<Props extends object> extends TerraformResource {
  private readonly arguments: Props;

  public constructor(scope: Construct, id: string, address: string, props: Props, provider?: TerraformProvider) {
    const [type = ''] = address.split('.');
    const [providerName = ''] = type.split('_');
    super(scope, id, { terraformResourceType: type, terraformGeneratorMetadata: { providerName }, provider });
    this.overrideLogicalId(logicalId(address));
    this.arguments = props;
  }

  protected override synthesizeAttributes(): Attributes {
    return toArguments(this.arguments) as Attributes;
  }
}
