import { Agent, request } from 'node:https';
import { TLSSocket } from 'node:tls';
import { CommandError, Env } from '../context';
import { at, blocksOf, isObject, JsonObject, objectOf, parseJson, textOf } from '../json';
import { Connection } from './connection';
import { trustedAuthorities } from './trust';

const TIMEOUT_SECONDS = 30;

/** Proxmox answered with an error. */
export class ApiError extends CommandError {
  public constructor(
    public readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** A reader of the Proxmox API. The only request that is not a GET is the login with a password. */
export class Api {
  /** `user@realm` or `user@realm!token`. */
  public identity = '';
  private headers: Record<string, string> = {};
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
      ca: connection.insecure ? undefined : trustedAuthorities(env),
    });
  }

  public async logIn(): Promise<void> {
    const { login } = this.connection;
    if (login.kind === 'token') {
      this.identity = login.token.slice(0, login.token.lastIndexOf('='));
      this.headers = { Authorization: `PVEAPIToken=${login.token}` };
      return;
    }
    let ticket = login.kind === 'ticket' ? login.ticket : undefined;
    if (login.kind === 'password') {
      const { username, password, otp } = login;
      this.identity = username;
      const data = await this.send('/access/ticket', new URLSearchParams({ username, password, ...(otp && { otp }) }));
      if (at(data, 'NeedTFA')) throw new CommandError(`${username} needs a second factor; use an API token`);
      ticket = textOf(at(data, 'ticket'));
    }
    this.identity ||= /^PVE:([^:]+):/.exec(ticket ?? '')?.[1] ?? 'the ticket';
    this.headers = { Cookie: `PVEAuthCookie=${ticket}` };
  }

  public async object(path: string): Promise<JsonObject> {
    return objectOf(await this.get(path));
  }

  public async list(path: string): Promise<JsonObject[]> {
    return blocksOf(await this.get(path));
  }

  public close(): void {
    this.agent.destroy();
  }

  private get(path: string): Promise<unknown> {
    const answer = this.answers.get(path) ?? this.send(path);
    this.answers.set(path, answer);
    return answer;
  }

  private send(path: string, form?: URLSearchParams): Promise<unknown> {
    const { origin } = this.connection;
    const headers = { ...this.headers, ...(form && { 'Content-Type': 'application/x-www-form-urlencoded' }) };
    const options = { method: form ? 'POST' : 'GET', headers, agent: this.agent, timeout: TIMEOUT_SECONDS * 1000 };
    return new Promise((done, fail) => {
      const call = request(`${origin}/api2/json${path}`, options, (response) => {
        const chunks: Buffer[] = [];
        response.on('data', (chunk: Buffer) => chunks.push(chunk));
        response.on('error', (error) => fail(this.unreachable(error, false)));
        response.on('end', () => {
          const status = response.statusCode ?? 0;
          const body = parseJson(Buffer.concat(chunks).toString());
          if (status === 401) fail(new CommandError(`${origin} refused the credentials of ${this.identity}`));
          else if (status !== 200)
            fail(new ApiError(status, `${origin} answered ${path} with ${status} ${response.statusMessage}`));
          else if (isObject(body) && 'data' in body) done(body.data);
          else
            fail(new CommandError(`${origin} does not answer like the Proxmox API; check the endpoint and its port`));
        });
      });
      call.on('timeout', () => call.destroy(new Error(`no answer in ${TIMEOUT_SECONDS} seconds`)));
      call.on('error', (error) =>
        fail(this.unreachable(error, Boolean((call.socket as TLSSocket | null)?.authorizationError))),
      );
      call.end(form?.toString());
    });
  }

  private unreachable(error: NodeJS.ErrnoException, untrusted: boolean): CommandError {
    const { origin } = this.connection;
    const reason = error.message || error.code;
    if (!untrusted) return new CommandError(`cannot reach ${origin}: ${reason}`);
    return new CommandError(
      `the certificate of ${origin} is not trusted: ${reason}\n` +
        "Add Proxmox's /etc/pve/pve-root-ca.pem to this machine's authorities and use a name that the certificate has, " +
        'or set PROXMOX_VE_INSECURE=true.',
    );
  }
}
