/** Users, roles and ACLs, resolved by the rules of pve-access-control. */
export class Access {
  public readonly roles = new Map<string, string[]>();
  public readonly pools = new Set<string>();
  /** Whether each token has privileges of its own, by token ID. */
  public readonly tokens = new Map<string, { privsep: boolean }>();
  private readonly users = new Set(['root@pam']);
  private readonly acl: { path: string; holder: string; role: string }[] = [];

  public constructor(private readonly major: number) {}

  /** Runs lines of `pveum`, and refuses what the real one refuses. */
  public pveum(script: string): void {
    for (const line of script
      .replaceAll('\\\n', ' ')
      .split('\n')
      .filter((text) => /^\s*pveum /.test(text))) {
      const words = [...line.matchAll(/'([^']*)'|"([^"]*)"|(\S+)/g)].map(([, a, b, c]) => a ?? b ?? c!).slice(1);
      const option = (name: string) => (words.includes(name) ? words[words.indexOf(name) + 1]!.split(/[\s,]+/) : []);
      const [, , name = '', user = '', token = ''] = words;
      if (line.includes('user token add')) this.addToken(user, token, option('--privsep')[0] !== '0');
      else if (line.includes('user add')) this.users.add(name);
      else if (line.includes('pool add')) this.pools.add(name);
      else if (line.includes('role add')) this.addRole(name, option('--privs'));
      else if (line.includes('acl modify'))
        this.grant(name, option('--roles'), [...option('--users'), ...option('--tokens')]);
      else throw new Error(`unknown command: ${line}`);
    }
  }

  public privileges(identity: string, path: string): string[] {
    if (identity === 'root@pam') return this.known;
    const [user = ''] = identity.split('!');
    if (user === identity) return this.granted(user, path);
    const ofUser = this.privileges(user, path);
    return this.tokens.get(identity)?.privsep
      ? this.granted(identity, path).filter((each) => ofUser.includes(each))
      : ofUser;
  }

  /** The path, and those below it that have a role. */
  public pathsFrom(root: string): string[] {
    return [root, ...this.acl.map(({ path }) => path).filter((path) => path.startsWith(`${root}/`))];
  }

  /** The roles on the deepest path that has any replace all those above it. */
  private granted(holder: string, path: string): string[] {
    const covering = this.acl.filter(
      (entry) => entry.holder === holder && `${path}/`.startsWith(entry.path.replace(/\/?$/, '/')),
    );
    const deepest = Math.max(...covering.map((entry) => entry.path.length));
    return [
      ...new Set(
        covering.filter((entry) => entry.path.length === deepest).flatMap(({ role }) => this.roles.get(role)!),
      ),
    ];
  }

  private get known(): string[] {
    const family = (name: string, parts: string) => parts.split(' ').map((part) => `${name}.${part}`);
    return [
      ...family(
        'VM',
        `Allocate Audit Clone Console Migrate PowerMgmt ${this.major < 9 ? 'Monitor' : 'GuestAgent.Audit'}`,
      ),
      ...family('VM.Config', 'CDROM CPU Cloudinit Disk HWType Memory Network Options'),
      ...family('Datastore', 'Allocate AllocateSpace AllocateTemplate Audit'),
      ...family('Sys', 'AccessNetwork Audit Console Modify'),
      ...family('SDN', 'Audit Use'),
      ...family('Pool', 'Allocate Audit'),
      ...family('Mapping', 'Audit Modify Use'),
    ];
  }

  private addToken(user: string, name: string, privsep: boolean): void {
    if (!this.users.has(user)) throw new Error(`no such user ('${user}')`);
    this.tokens.set(`${user}!${name}`, { privsep });
  }

  private addRole(name: string, privileges: string[]): void {
    if (this.roles.has(name)) throw new Error(`role '${name}' already exists`);
    const invalid = privileges.find((privilege) => !this.known.includes(privilege));
    if (invalid !== undefined) throw new Error(`invalid privilege '${invalid}'`);
    this.roles.set(name, privileges);
  }

  private grant(path: string, roles: string[], holders: string[]): void {
    for (const role of roles) {
      if (!this.roles.has(role)) throw new Error(`role '${role}' does not exist`);
      for (const holder of holders) {
        if (!this.users.has(holder) && !this.tokens.has(holder)) throw new Error(`'${holder}' does not exist`);
        this.acl.push({ path, holder, role });
      }
    }
  }
}
