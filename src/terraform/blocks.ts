import { logicalId } from '../contract/addresses';
import { isPlainObject } from '../util/data';
import { Attributes } from './syntax';

type Kind = 'resource' | 'data' | 'ephemeral';

/** Objects merge, lists add up, and otherwise `over` wins, as with `addOverride`. */
export function overlay(base: unknown, over: unknown): unknown {
  if (Array.isArray(base) && Array.isArray(over)) return [...base, ...over];
  if (!isPlainObject(base) || !isPlainObject(over)) return over === undefined ? base : over;
  const merged = { ...base };
  for (const [key, value] of Object.entries(over)) merged[key] = overlay(base[key], value);
  return merged;
}

/** Collects the Terraform JSON of one cluster. */
export class Blocks {
  /** For the comment at the top of cdk.tf.json. */
  public metadata: Attributes = {};
  private readonly kinds: Record<Kind, Record<string, Attributes>> = { resource: {}, data: {}, ephemeral: {} };
  private readonly locals: Attributes = {};
  private readonly checks: Attributes = {};
  private readonly variables: Attributes = {};
  private readonly imports: Attributes[] = [];
  private readonly aliases: Record<string, Attributes[]> = {};
  private readonly extensions = new Map<string, Attributes>();

  /** The provider argument of each block, by the first word of its type. */
  public constructor(private readonly providers: Record<string, string | undefined>) {}

  /** Adds a block at `address`, such as `data.http.lab_readyz`, and returns the address. */
  public add(address: string, body: Attributes): string {
    const [name = '', type = '', kind = 'resource'] = address.split('.').reverse();
    const ofType = (this.kinds[kind as Kind][type] ??= {});
    ofType[name] = { provider: this.providers[type.split('_', 1).join()], ...body };
    return address;
  }

  public has(address: string): boolean {
    const [name = '', type = '', kind = 'resource'] = address.split('.').reverse();
    return this.kinds[kind as Kind][type]?.[name] !== undefined;
  }

  /** Defines `local.<name>`, and returns that. */
  public local(address: string, value: unknown): string {
    this.locals[logicalId(address)] = value;
    return address;
  }

  /** Declares a variable, and returns `var.<name>`. */
  public variable(name: string, body: Attributes): string {
    this.variables[name] = body;
    return `var.${name}`;
  }

  /** Adds a `check` block, whose failed assertion is a warning. */
  public check(name: string, assert: Attributes): void {
    this.checks[name] = { assert };
  }

  /** Adds an `import` block. */
  public import(body: Attributes): void {
    this.imports.push(body);
  }

  /** Configures an aliased provider, and returns the `provider` argument that selects it. */
  public alias(provider: string, alias: string, body: Attributes = {}): string {
    (this.aliases[provider] ??= []).push({ alias, ...body });
    return `${provider}.${alias}`;
  }

  /** Adds attributes to a resource that is a construct of its own. */
  public extend(address: string, attributes: Attributes): string {
    this.extensions.set(address, overlay(this.extensions.get(address), attributes) as Attributes);
    return address;
  }

  public extensionOf(address: string): Attributes {
    return this.extensions.get(address) ?? {};
  }

  public toJson(): Attributes {
    const used = Object.entries({
      ...this.kinds,
      check: this.checks,
      variable: this.variables,
      import: this.imports,
    }).filter(([, types]) => Object.keys(types).length > 0);
    return { ...Object.fromEntries(used), locals: this.locals, provider: this.aliases };
  }
}
