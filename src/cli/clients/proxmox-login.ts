import { SecureVersion } from 'node:tls';
import { Mapping } from '../../util/data';
import { CommandError, Env } from '../context';
import { blocksOf, dig } from '../system/json';

type Login =
  | { readonly kind: 'token'; readonly token: string }
  | { readonly kind: 'ticket'; readonly ticket: string; readonly csrf: string }
  | { readonly kind: 'password'; readonly username: string; readonly password: string; readonly otp?: string };

export interface Connection {
  /** Scheme, host and port. */
  readonly origin: string;
  readonly insecure: boolean;
  readonly minTls: SecureVersion;
  readonly login: Login;
}

const TLS_VERSIONS = new Map<string, SecureVersion>([
  ['1.0', 'TLSv1'],
  ['1.1', 'TLSv1.1'],
  ['1.2', 'TLSv1.2'],
  ['1.3', 'TLSv1.3'],
]);

/** Reads the settings as the provider does: its block wins over the environment. `provider` is `proxmox[.alias]`. */
export function connectionOf(config: Mapping, provider: string, env: Env): Connection {
  const alias = provider.split('.')[1];
  const block = blocksOf(dig(config, 'provider', 'proxmox')).find((each) => each.alias === alias) ?? {};
  const setting = (key: string): string => {
    const variable = `PROXMOX_VE_${key.toUpperCase()}`;
    if (block[key] === undefined || block[key] === null) return env[variable] ?? '';
    const value = evaluate(String(block[key]), config, env) ?? env[variable];
    if (value !== undefined) return value;
    throw new CommandError(`the provider's ${key} is known only to Terraform; set ${variable} for this command`);
  };
  const minTls = TLS_VERSIONS.get(setting('min_tls').trim() || '1.3');
  if (!minTls) throw new CommandError('min_tls (PROXMOX_VE_MIN_TLS) must be 1.0, 1.1, 1.2 or 1.3');
  return {
    origin: originOf(setting('endpoint')),
    insecure: ['true', '1'].includes(setting('insecure')),
    minTls,
    login: loginOf(setting),
  };
}

/** Fills in Terraform variables. Undefined if the text needs anything else. */
function evaluate(template: string, config: Mapping, env: Env): string | undefined {
  let known = true;
  const text = template.replace(/\$\$\{|\$\{(?:var\.([\w-]+)\})?/g, (match, name: string | undefined) => {
    if (match === '$${') return '${';
    const value = name && (env[`TF_VAR_${name}`] ?? dig(config, 'variable', name, 'default'));
    known &&= value !== undefined && value !== null;
    return String(value);
  });
  return known ? text : undefined;
}

function originOf(endpoint: string): string {
  const example = 'such as https://pve.example.com:8006/';
  if (!endpoint) throw new CommandError(`no Proxmox endpoint; set PROXMOX_VE_ENDPOINT to a URL ${example}`);
  const url = URL.canParse(endpoint) ? new URL(endpoint) : undefined;
  if (url?.protocol !== 'https:') throw new CommandError(`the Proxmox endpoint must be an https URL, ${example}`);
  return url.origin;
}

function loginOf(setting: (key: string) => string): Login {
  const token = setting('api_token');
  if (token) {
    // Messages show the token up to its last =. So refuse one with a second =, where that part may hold the secret.
    if (/^(?!.*![\w.-]+=.*=)[^\s\p{Cc}]+@[\w.-]+![\w.-]+=[a-zA-Z0-9-]+$/u.test(token)) return { kind: 'token', token };
    throw new CommandError('the API token must read USER@REALM!TOKENID=SECRET; in a shell, put it in single quotes');
  }
  const ticket = setting('auth_ticket');
  if (/\p{Cc}/u.test(ticket)) throw new CommandError('the auth ticket holds a line break or a control character');
  const csrf = setting('csrf_prevention_token');
  if (ticket && csrf) return { kind: 'ticket', ticket, csrf };
  const [username, password] = [setting('username'), setting('password')];
  if (!username || !password) {
    throw new CommandError(
      'no Proxmox credentials; set PROXMOX_VE_API_TOKEN, or PROXMOX_VE_USERNAME and PROXMOX_VE_PASSWORD',
    );
  }
  if (!username.includes('@')) throw new CommandError('the Proxmox username needs its realm, as in terraform@pve');
  return { kind: 'password', username, password, otp: setting('otp') || undefined };
}

/** `user@realm` or `user@realm!token`. */
export function identityOf({ login }: Connection): string {
  if (login.kind === 'token') return login.token.slice(0, login.token.lastIndexOf('='));
  return login.kind === 'password' ? login.username : (/^PVE:([^:]+):/.exec(login.ticket)?.[1] ?? 'the ticket');
}
