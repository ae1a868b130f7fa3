/** A change to the Talos machine config, as a strategic merge patch of one or more documents. */
export class ConfigPatch {
  /** One document as an object, or several as a list. Tokens of any type resolve in it. */
  public static fromObject(value: unknown): ConfigPatch {
    return new ConfigPatch({ kind: 'object', value });
  }

  /** YAML text. It reaches Talos byte for byte, with its CDKTF tokens resolved. */
  public static fromYaml(text: string): ConfigPatch {
    return new ConfigPatch({ kind: 'text', text });
  }

  /** A YAML file, relative to the working directory. */
  public static fromFile(path: string): ConfigPatch {
    return new ConfigPatch({ kind: 'file', path });
  }

  /** @internal */
  public readonly _source: PatchSource;

  private constructor(source: PatchSource) {
    this._source = source;
  }
}

/** @internal */
export type PatchSource =
  | { readonly kind: 'object'; readonly value: unknown }
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'file'; readonly path: string };
