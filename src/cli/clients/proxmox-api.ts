import { readFileSync } from 'node:fs';
import { Agent, request } from 'node:https';
import { setTimeout as pause } from 'node:timers/promises';
import { SecureVersion, TLSSocket } from 'node:tls';
import { isMapping, Mapping } from '../../util/data';
import { CommandError, Env } from '../context';
import { blocksOf, dig, objectOf, parseJson, textOf } from '../system/json';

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

const TIMEOUT_SECONDS = 30;
const TASK_MINUTES = 10;

/** Proxmox answered with an error. */
export class ApiError extends CommandError {
  public constructor(
    public readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

function readAuthorities(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    throw new CommandError(`SSL_CERT_FILE: ${file} cannot be read (${(error as NodeJS.ErrnoException).code})`);
  }
}

/** Node sends each character of a header as one byte, and the provider sends UTF-8. */
const headerValue = (text: string): string => Buffer.from(text).toString('latin1');

/** A client of the Proxmox API. It remembers each answer to a read, and only `task` changes anything. */
export class Api {
  /** `user@realm` or `user@realm!token`. */
  public identity = '';
  private headers: Record<string, string> = {};
  private csrf = '';
  private readonly agent: Agent;
  private readonly answers = new Map<string, Promise<unknown>>();

  public constructor(
    private readonly connection: Connection,
    env: Env,
  ) {
    this.agent = new Agent({
      keepAlive: true,
      maxSockets: 4,
      rejectUnauthorized: !connection.insecure,
      minVersion: connection.minTls,
      ca: connection.insecure || !env.SSL_CERT_FILE ? undefined : readAuthorities(env.SSL_CERT_FILE),
    });
  }

  public async logIn(): Promise<void> {
    const { login } = this.connection;
    if (login.kind === 'token') {
      this.identity = login.token.slice(0, login.token.lastIndexOf('='));
      this.headers = { Authorization: headerValue(`PVEAPIToken=${login.token}`) };
      return;
    }
    let ticket = login.kind === 'ticket' ? login.ticket : undefined;
    if (login.kind === 'ticket') this.csrf = login.csrf;
    if (login.kind === 'password') {
      const { username, password, otp } = login;
      this.identity = username;
      const data = await this.send('/access/ticket', new URLSearchParams({ username, password, ...(otp && { otp }) }));
      if (dig(data, 'NeedTFA')) throw new CommandError(`${username} needs a second factor; use an API token`);
      ticket = textOf(dig(data, 'ticket'));
      this.csrf = textOf(dig(data, 'CSRFPreventionToken')) ?? '';
    }
    this.identity ||= /^PVE:([^:]+):/.exec(ticket ?? '')?.[1] ?? 'the ticket';
    this.headers = { Cookie: headerValue(`PVEAuthCookie=${ticket}`) };
  }

  public async object(path: string): Promise<Mapping> {
    return objectOf(await this.get(path));
  }

  public async list(path: string): Promise<Mapping[]> {
    return blocksOf(await this.get(path));
  }

  /** Unlike the readers above, this asks again each time. */
  public reread(path: string): Promise<unknown> {
    return this.send(path);
  }

  /** Makes a call below `/nodes/HOST` that starts a task, and waits until that has succeeded. */
  public async task(method: 'POST' | 'DELETE', path: string): Promise<void> {
    const id = textOf(await this.send(path, undefined, method));
    if (id === undefined) return;
    const statusPath = `${path.split('/', 3).join('/')}/tasks/${encodeURIComponent(id)}/status`;
    for (const deadline = Date.now() + TASK_MINUTES * 60_000; Date.now() < deadline; await pause(1000)) {
      const { status, exitstatus } = objectOf(await this.send(statusPath));
      if (status !== 'stopped') continue;
      if (/^(OK$|WARNINGS)/.test(String(exitstatus))) return;
      throw new CommandError(`Proxmox failed at ${method} ${path}: ${String(exitstatus)}`);
    }
    throw new CommandError(`Proxmox has not finished ${method} ${path} in ${TASK_MINUTES} minutes; see its task log`);
  }

  public close(): void {
    this.agent.destroy();
  }

  private get(path: string): Promise<unknown> {
    const answer = this.answers.get(path) ?? this.send(path);
    this.answers.set(path, answer);
    return answer;
  }

  private send(path: string, form?: URLSearchParams, method = form ? 'POST' : 'GET'): Promise<unknown> {
    const { origin } = this.connection;
    const headers = {
      ...this.headers,
      ...(form && { 'Content-Type': 'application/x-www-form-urlencoded' }),
      ...(method !== 'GET' && this.csrf && { CSRFPreventionToken: this.csrf }),
    };
    // This limits the whole request. A socket timeout would never end an answer that arrives slowly.
    const signal = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
    const options = { method, headers, agent: this.agent, signal };
    return new Promise((done, fail) => {
      const call = request(`${origin}/api2/json${path}`, options, (response) => {
        let text = '';
        response.setEncoding('utf8').on('data', (chunk: string) => (text += chunk));
        response.on('error', (error) => fail(this.unreachable(error, false)));
        response.on('end', () => {
          const status = response.statusCode ?? 0;
          const body = parseJson(text);
          if (status === 401) fail(new CommandError(`${origin} refused the credentials of ${this.identity}`));
          else if (status !== 200)
            fail(new ApiError(status, `${origin} answered ${path} with ${status} ${response.statusMessage}`));
          else if (isMapping(body) && 'data' in body) done(body.data);
          else
            fail(new CommandError(`${origin} does not answer like the Proxmox API; check the endpoint and its port`));
        });
      });
      call.on('error', (error) =>
        fail(this.unreachable(error, Boolean((call.socket as TLSSocket | null)?.authorizationError))),
      );
      call.end(form?.toString());
    });
  }

  private unreachable(error: NodeJS.ErrnoException, untrusted: boolean): CommandError {
    const { origin, insecure } = this.connection;
    const reason =
      error.name === 'AbortError' ? `no answer in ${TIMEOUT_SECONDS} seconds` : error.message || error.code;
    // Node sets `authorizationError` even if it was told to accept any certificate.
    if (insecure || !untrusted) return new CommandError(`cannot reach ${origin}: ${reason}`);
    return new CommandError(
      `the certificate of ${origin} is not trusted: ${reason}\n` +
        "Set SSL_CERT_FILE to a bundle with Proxmox's /etc/pve/pve-root-ca.pem and use a name " +
        'that the certificate has, or set PROXMOX_VE_INSECURE=true.',
    );
  }
}
