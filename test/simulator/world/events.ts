export type EventName =
  | `vm-${'created' | 'started' | 'stopped' | 'migrated' | 'destroyed' | 'adopted' | 'edited-live'}`
  | 'foreign-destroyed'
  | `volume-${'shared' | 'faulted' | 'lost'}`
  | `foreign-volume-${'released' | 'pulled' | 'adopted' | 'deleted'}`
  | `file-${'downloaded' | 'deleted'}`
  | `config-${'applied' | 'refused'}`
  | 'installed'
  | `${'install' | 'boot'}-failed`
  | 'maintenance'
  | 'address-changed'
  | 'api-up'
  | `${'api-server' | 'kubelet'}-${'down' | 'up'}`
  | 'booted'
  | 'ready'
  | 'stopping'
  | 'reboot'
  | 'killed'
  | 'reset'
  | `drain-${'start' | 'end' | 'failed'}`
  | 'uncordon'
  | `upgrade-${'start' | 'end'}`
  | 'bootstrap'
  | 'split-brain'
  | `etcd-${'join' | 'up' | 'evict' | 'leave-start' | 'leave' | 'leave-failed'}`
  | `kubernetes-${'upgraded' | 'by-config'}`
  | `helm-${'install' | 'upgrade' | 'uninstall'}`
  | `health-${'start' | 'passed' | 'failed'}`;

export interface EventDetails {
  /** Versions, hosts or addresses. */
  from?: string;
  to?: string;
  /** The release, file, volume, installer image or etcd member. */
  name?: string;
  reason?: string;
  /** Of `stopping` and `reboot`: the node ran pods and was not cordoned. */
  undrained?: boolean;
  /** Of `config-applied`: the node was in maintenance mode. */
  first?: boolean;
  /** Of a health check: the addresses that it lists. */
  nodes?: string[];
}

export interface Event extends EventDetails {
  /** Simulated seconds. */
  at: number;
  event: EventName;
  /** The VM's name. */
  node?: string;
}

/** One create, update or delete of a resource, or one read of a data source or an ephemeral resource. */
export interface Call {
  type: string;
  action: string;
  /** The name, address or URL that it is about. */
  target?: string;
  start: number;
  end?: number;
  ok?: boolean;
}

/** The cluster right after an event, by VM name. */
export interface Frame {
  quorum: boolean;
  /** Hostnames. */
  members: string[];
  /** Control planes whose etcd runs, and workers that have booted. */
  up: Set<string>;
  schedulable: Set<string>;
  apiServers: Set<string>;
}
