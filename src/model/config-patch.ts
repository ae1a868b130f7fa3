/** Ways past the checks that a patch gets at synth. */
export interface ConfigPatchOptions {
  /**
   * Fields and document kinds that are newer than this library, and so pass unchecked with all that they hold. Write a
   * field as its path without list positions, such as `machine.features.newThing` or `LinkConfig.routes.newThing`, and
   * a kind as its name.
   * @default - none: an unknown name is an error
   */
  readonly allowUnknown?: string[];

  /**
   * Codes of refusals that this patch may pass, such as `patch-pins-kubernetes` for a Kubernetes build of your own. A
   * refusal that can be passed says so. Every other check still runs.
   * @default - none
   */
  readonly acceptRisks?: string[];

  /**
   * Sends the patch on without checking it, for one that Talos accepts and this library does not. The limits on size
   * and depth still hold.
   * @default false
   */
  readonly skipChecks?: boolean;
}

/** A change to the Talos machine config, as a strategic merge patch of one or more documents. */
export class ConfigPatch {
  /** One document as an object, or several as a list. Tokens of any type resolve in it, and text stays text. */
  public static fromObject(value: unknown, options?: ConfigPatchOptions): ConfigPatch {
    return new ConfigPatch({ kind: 'object', value }, options);
  }

  /** YAML text. It reaches Talos as written. A CDKTF token is filled in, and quoted where it is a whole value. */
  public static fromYaml(text: string, options?: ConfigPatchOptions): ConfigPatch {
    return new ConfigPatch({ kind: 'text', text }, options);
  }

  /**
   * A YAML or JSON file in UTF-8 or UTF-16, relative to the working directory. It is read once, when the patch is
   * first added. Its encoding and line ends make no difference.
   */
  public static fromFile(path: string, options?: ConfigPatchOptions): ConfigPatch {
    return new ConfigPatch({ kind: 'file', path }, options);
  }

  /** @internal */
  public readonly _source: PatchSource;
  /** @internal */
  public readonly _options: ConfigPatchOptions;

  /**
   * Calls `parse` the first time, and returns that same result ever after.
   * @internal
   */
  public readonly _parseOnce: <T>(parse: () => T) => T;

  private constructor(source: PatchSource, options?: ConfigPatchOptions) {
    this._source = source;
    this._options = options ?? {};
    // A closure, so that a patch inside frozen props works too.
    let parsed: unknown;
    this._parseOnce = <T>(parse: () => T) => (parsed ??= parse()) as T;
  }
}

/** @internal */
export type PatchSource =
  | { readonly kind: 'object'; readonly value: unknown }
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'file'; readonly path: string };
