import { createHash } from 'node:crypto';
import { objectOf } from '../json';
import { groupBy, shellWord, unique } from '../output';
import { Api } from './api';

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

interface Missing {
  readonly path: string;
  readonly privilege: string;
  readonly purpose: string;
  readonly severity: 'error' | 'warning';
}

/** Asks Proxmox what the login may do, and collects what it lacks. */
export class Privileges {
  private readonly missing: Missing[] = [];

  public constructor(private readonly api: Api) {}

  public async holds(path: string, ...privileges: string[]): Promise<boolean> {
    const held = await this.on(path);
    return privileges.every((privilege) => held.includes(privilege));
  }

  /** Notes those that are not held. True if all are. */
  public async require(
    path: string,
    privileges: string[],
    purpose: string,
    severity: Missing['severity'] = 'error',
  ): Promise<boolean> {
    const held = await this.on(path);
    const lacking = privileges.filter((privilege) => !held.includes(privilege));
    this.missing.push(...lacking.map((privilege) => ({ path, privilege, purpose, severity })));
    return lacking.length === 0;
  }

  /** One finding for each path, with the commands that mend it. */
  public async report(findings: Findings): Promise<void> {
    findings.ran.add('privileges');
    for (const [path, missing] of groupBy(this.missing, (each) => each.path)) {
      const reasons = [...groupBy(missing, ({ purpose }) => purpose)].map(
        ([purpose, some]) => `${unique(some.map(({ privilege }) => privilege)).join(', ')} (${purpose})`,
      );
      findings.add(
        'privileges',
        missing.some(({ severity }) => severity === 'error') ? 'error' : 'warning',
        `on ${path}, ${this.api.identity} lacks ${reasons.join('; ')}`,
        undefined,
        await this.grant(
          path,
          missing.map(({ privilege }) => privilege),
        ),
      );
    }
  }

  private async grant(path: string, lacking: string[]): Promise<string[]> {
    // A role on a path hides the roles inherited from above, so it repeats what they gave there.
    const family = (privilege: string) => privilege.split('.')[0];
    const families = new Set(lacking.map(family));
    const applies = (privilege: string) => path.startsWith('/pool/') || families.has(family(privilege));
    const kept = path === '/' ? [] : (await this.on(path)).filter(applies);
    const privileges = unique([...kept, ...lacking])
      .sort()
      .join(',');
    // `role add` refuses a name that is taken.
    const role = `Talos-${createHash('sha256')
      .update(path + privileges)
      .digest('hex')
      .slice(0, 6)}`;
    // A token never has more than its user, and with privilege separation no more than its own roles.
    const { identity } = this.api;
    const [user = '', token] = identity.split('!');
    const holders = [
      ...(user === 'root@pam' ? [] : [`--users ${shellWord(user)}`]),
      ...(token ? [`--tokens ${shellWord(identity)}`] : []),
    ];
    return [
      `pveum role add ${role} --privs ${privileges}`,
      `pveum acl modify ${shellWord(path)} --roles ${role} ${holders.join(' ')}`,
    ];
  }

  private async on(path: string): Promise<string[]> {
    // The value beside each privilege says whether it propagates, not whether it is held.
    const byPath = await this.api.object(`/access/permissions?path=${encodeURIComponent(path)}`);
    return Object.keys(objectOf(byPath[path]));
  }
}
