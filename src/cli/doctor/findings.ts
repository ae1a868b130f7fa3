import { sha256 } from '../../contract/identity';
import { groupBy, unique } from '../../util/data';
import { objectOf } from '../system/json';
import { shellWord } from '../system/output';
import { Reader } from './reader';

export type Check =
  | 'privileges'
  | 'hosts'
  | 'vm-ids'
  | 'datastores'
  | 'images'
  | 'bridges'
  | 'pools'
  | 'pci-mappings'
  | 'usb-mappings'
  | 'disks'
  | 'csi'
  | 'rebuilds'
  | 'provider'
  | 'memory'
  | 'space';

/** An error fails the deploy. A warning may fail it, or a later one. */
export type Severity = 'error' | 'warning' | 'unchecked';

export interface DoctorFinding {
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
  private readonly byMessage = new Map<string, DoctorFinding>();

  public add(check: Check, severity: Severity, message: string, fix?: string, commands?: string[]): void {
    this.ran.add(check);
    this.byMessage.set(message, { check, severity, message, fix, commands });
  }

  public error(check: Check, message: string, fix?: string, commands?: string[]): void {
    this.add(check, 'error', message, fix, commands);
  }

  public get all(): DoctorFinding[] {
    return [...this.byMessage.values()];
  }
}

export const sortedList = (names: unknown[]): string => names.map(String).sort().join(', ') || 'none';

interface Missing {
  readonly path: string;
  readonly privilege: string;
  readonly purpose: string;
  readonly severity: 'error' | 'warning';
}

/** Asks Proxmox what the login may do, and collects what it lacks. */
export class Privileges {
  private readonly missing: Missing[] = [];

  public constructor(
    private readonly api: Reader,
    private readonly identity: string,
  ) {}

  public async holds(path: string, ...privileges: string[]): Promise<boolean> {
    const held = await this.on(path);
    return privileges.every((privilege) => held.includes(privilege));
  }

  /** Records each privilege that the login lacks. Returns true if it has them all. */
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
      const severity = missing.some((each) => each.severity === 'error') ? 'error' : 'warning';
      const message = `on ${path}, ${this.identity} lacks ${reasons.join('; ')}`;
      const lacking = missing.map(({ privilege }) => privilege);
      findings.add('privileges', severity, message, undefined, await this.grant(path, lacking));
    }
  }

  private async grant(path: string, lacking: string[]): Promise<string[]> {
    // A role on a path replaces the roles inherited from above, so the new role must also hold their privileges.
    const family = (privilege: string) => privilege.split('.')[0];
    const families = new Set(lacking.map(family));
    const applies = (privilege: string) => path.startsWith('/pool/') || families.has(family(privilege));
    const kept = path === '/' ? [] : (await this.on(path)).filter(applies);
    const privileges = String(unique([...kept, ...lacking]).sort());
    // `pveum role add` refuses a name that is taken, so each set of privileges gets its own.
    const role = `Talos-${sha256(path + privileges).slice(0, 6)}`;
    // A token never has more than its user, and with privilege separation no more than its own roles.
    const { identity } = this;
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
