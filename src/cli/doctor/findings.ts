export type Check =
  | 'privileges'
  | 'hosts'
  | 'vm-ids'
  | 'datastores'
  | 'images'
  | 'bridges'
  | 'pools'
  | 'pci-mappings'
  | 'disks'
  | 'provider'
  | 'memory'
  | 'space';

/** An error fails the deploy. A warning may, or fails a later one. */
export type Severity = 'error' | 'warning' | 'unchecked';

export interface Finding {
  readonly check: Check;
  readonly severity: Severity;
  readonly message: string;
  readonly fix?: string;
  /** To run as root on a Proxmox host. */
  readonly commands?: string[];
}

/** What the checks found. Many nodes share a datastore or a bridge, so each finding is kept once. */
export class Findings {
  /** The checks that had something to look at. */
  public readonly ran = new Set<Check>();
  private readonly byMessage = new Map<string, Finding>();

  public add(check: Check, severity: Severity, message: string, fix?: string, commands?: string[]): void {
    this.ran.add(check);
    this.byMessage.set(message, { check, severity, message, fix, commands });
  }

  public get all(): Finding[] {
    return [...this.byMessage.values()];
  }
}

export const listed = (names: unknown[]): string => names.map(String).sort().join(', ') || 'none';
