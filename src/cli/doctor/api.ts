import { readFileSync } from 'node:fs';
import { Agent, request } from 'node:https';
import { TLSSocket } from 'node:tls';
import { CommandError, Env } from '../context';
import { at, blocksOf, isObject, JsonObject, objectOf, parseJson, textOf } from '../json';
import { Connection } from './connection';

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

function readAuthorities(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    throw new CommandError(`SSL_CERT_FILE: ${file} cannot be read (${(error as NodeJS.ErrnoException).code})`);
  }
}

/** Node sends each character of a header as one byte, and the provider sends UTF-8. */
const headerValue = (text: string): string => Buffer.from(text).toString('latin1');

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
    if (login.kind === 'password') {
      const { username, password, otp } = login;
      this.identity = username;
      const data = await this.send('/access/ticket', new URLSearchParams({ username, password, ...(otp && { otp }) }));
      if (at(data, 'NeedTFA')) throw new CommandError(`${username} needs a second factor; use an API token`);
      ticket = textOf(at(data, 'ticket'));
    }
    this.identity ||= /^PVE:([^:]+):/.exec(ticket ?? '')?.[1] ?? 'the ticket';
    this.headers = { Cookie: headerValue(`PVEAuthCookie=${ticket}`) };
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
    // For the whole answer: a socket's timeout would never end one that trickles.
    const signal = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
    const options = { method: form ? 'POST' : 'GET', headers, agent: this.agent, signal };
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
    // Node also marks the socket of an untrusted server that it was told to accept.
    if (insecure || !untrusted) return new CommandError(`cannot reach ${origin}: ${reason}`);
    return new CommandError(
      `the certificate of ${origin} is not trusted: ${reason}\n` +
        "Set SSL_CERT_FILE to a bundle with Proxmox's /etc/pve/pve-root-ca.pem and use a name " +
        'that the certificate has, or set PROXMOX_VE_INSECURE=true.',
    );
  }
}
