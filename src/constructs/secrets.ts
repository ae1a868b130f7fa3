import { IResolvable } from 'cdktf';

/** The secrets of a cluster, in the shapes of the `talos_machine_secrets` resource. */
export interface SecretsAttributes {
  /** Its `machine_secrets`, as one token. */
  readonly machineSecrets: IResolvable;
  /** Its `client_configuration`, as one token. */
  readonly clientConfiguration: IResolvable;
}

/** Where a cluster's certificate authorities and tokens come from. Fixed when the cluster is made. */
export class Secrets {
  /** New secrets, kept in the Terraform state. */
  public static generate(): Secrets {
    return new Secrets({ kind: 'generated' });
  }

  /** Imports the output of `talosctl gen secrets` into the state. Only the first deploy needs the file. */
  public static fromFile(path: string): Secrets {
    return new Secrets({ kind: 'file', path });
  }

  /** Secrets that another resource or stack holds, and that no other cluster uses. */
  public static fromAttributes(attributes: SecretsAttributes): Secrets {
    return new Secrets({ kind: 'attributes', attributes });
  }

  /** @internal */
  public readonly _choice: SecretsChoice;

  private constructor(choice: SecretsChoice) {
    this._choice = choice;
  }
}

/** @internal */
export type SecretsChoice =
  | { readonly kind: 'generated' }
  // `authority` is the certificate of its Talos CA, if the file is there.
  | { readonly kind: 'file'; readonly path: string; readonly authority?: string }
  | { readonly kind: 'attributes'; readonly attributes: SecretsAttributes };
