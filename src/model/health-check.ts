/** Kubernetes objects that must be well before a node goes down. The check fails if there is none. */
export interface ExtraHealthCheck {
  /** As in a manifest, such as `postgresql.cnpg.io/v1`. */
  readonly apiVersion: string;
  /** The kind's plural in lower case, as `kubectl api-resources` lists it, such as `clusters`. */
  readonly resource: string;
  /**
   * Where to look.
   * @default - in every namespace
   */
  readonly namespace?: string;
  /**
   * Keys with dots between them, such as `status.phase`. In a list, a key picks the entry of that `type`, as in
   * `status.conditions.Ready.status`.
   */
  readonly field: string;
  /** Each object must have one of these values in the field. Write a number or a boolean as text. */
  readonly values: string[];
}
