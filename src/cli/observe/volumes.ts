/** A node's share of a volume's newest data. */
export interface Copy {
  /** The name of the Kubernetes Node. */
  readonly node: string;
  /** The folder or device on that node. Empty if it is not known. */
  readonly path: string;
  readonly isUp: boolean;
}

/** One of Longhorn's volumes, a local volume, or all that a Ceph cluster holds. */
export interface Volume {
  readonly kind: 'longhorn' | 'ceph' | 'local';
  /** Each as `namespace/name`. A volume without a claim has its own name here. */
  readonly claims: string[];
  readonly copies: Copy[];
  /** How many of the copies it takes to have all of the data. */
  readonly needs: number;
  /** The nodes on which another copy can be made. */
  readonly targets: string[];
  /** Why it is not whole, as a sentence without its stop. */
  readonly degraded?: string;
}
