import { TerraformProvider, TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { logicalId } from '../../contract/addresses';
import { at, isPlainObject } from '../../util/data';
import { Problem, throwIfErrors } from '../../util/problem';
import { Attributes } from '../syntax';
import { blindedGuards, Guards, misfits, overridesOf } from './overrides';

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
  /** What an override must leave as it is. */
  protected readonly guards?: Guards;
  private readonly arguments: Props;
  private readonly givenProvider?: TerraformProvider;

  public constructor(scope: Construct, id: string, address: string, props: Props, provider?: TerraformProvider) {
    const [type = ''] = address.split('.');
    const [providerName = ''] = type.split('_');
    super(scope, id, { terraformResourceType: type, terraformGeneratorMetadata: { providerName }, provider });
    this.overrideLogicalId(logicalId(address));
    this.arguments = props;
    this.givenProvider = provider;
  }

  /** What is wrong with the user's overrides, and with meta-arguments that were set as properties. */
  public overrideProblems(): Problem[] {
    const { path } = this.node;
    const address = `resource.${this.terraformResourceType}.${this.friendlyUniqueId}`;
    if (at(overridesOf(this.cdktfStack), address)) {
      const reason = 'is overridden on the stack, where no safety check sees it';
      return [{ code: 'override-unsafe', path, reason, fix: 'call addOverride on node.vm or node.machine' }];
    }
    const metaArguments = this.lifecycle ?? this.count ?? this.forEach ?? this.provider !== this.givenProvider;
    if (Object.keys(this.rawOverrides).length === 0 && metaArguments === false) return [];
    const own = { ...this.synthesizeAttributes(), provider: this.givenProvider?.fqn };
    const body = at(super.toTerraform(), address) as Attributes;
    const blinded = this.guards ? blindedGuards(path, this.guards, own, body) : [];
    return blinded.length > 0 ? blinded : misfits(path, this.terraformResourceType, body);
  }

  /** CDKTF renders a stack once before it validates it, and the rest of the graph cannot take a refused override. */
  public override toTerraform(): Attributes {
    throwIfErrors(this.overrideProblems(), 'The stack');
    return super.toTerraform() as Attributes;
  }

  protected override synthesizeAttributes(): Attributes {
    return toArguments(this.arguments) as Attributes;
  }
}
