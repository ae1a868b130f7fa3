import { readFileSync } from 'node:fs';
import { Agent, request } from 'node:https';
import { setTimeout as pause } from 'node:timers/promises';
import { TLSSocket } from 'node:tls';
import * as v from 'valibot';
import { isMapping } from '../../util/data';
import { CommandError, Env } from '../context';
import { parseAs, parseJson, textOf } from '../system/json';
import { Connection, identityOf } from './proxmox-login';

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

const Ticket = v.object({ ticket: v.string(), CSRFPreventionToken: v.string(), NeedTFA: v.optional(v.unknown()) });
const Task = v.object({ status: v.string(), exitstatus: v.optional(v.string(), '') });

/** The Proxmox API over HTTPS. Only `task` changes anything. */
export class Api {
  private headers: Record<string, string> = {};
  private csrf = '';
  private readonly agent: Agent;

  public constructor(
    private readonly connection: Connection,
    env: Env,
  ) {
    this.agent = new Agent({
      keepAlive: true,
      // This closes only a connection that is idle.
      timeout: 2000,
      maxSockets: 4,
      rejectUnauthorized: !connection.insecure,
      minVersion: connection.minTls,
      ca: connection.insecure || !env.SSL_CERT_FILE ? undefined : readAuthorities(env.SSL_CERT_FILE),
    });
  }

  public async logIn(seconds?: number): Promise<this> {
    const { login } = this.connection;
    if (login.kind === 'token') this.headers = { Authorization: headerValue(`PVEAPIToken=${login.token}`) };
    else {
      const { ticket, csrf } = login.kind === 'ticket' ? login : await this.newTicket(login, seconds);
      this.headers = { Cookie: headerValue(`PVEAuthCookie=${ticket}`) };
      this.csrf = csrf;
    }
    return this;
  }

  private async newTicket(
    { username, password, otp }: { username: string; password: string; otp?: string },
    seconds?: number,
  ) {
    const form = new URLSearchParams({ username, password, ...(otp && { otp }) });
    const answer = parseAs(
      Ticket,
      await this.send('/access/ticket', form, 'POST', seconds),
      "Proxmox's answer to the login",
    );
    if (answer.NeedTFA) throw new CommandError(`${username} needs a second factor; use an API token`);
    return { ticket: answer.ticket, csrf: answer.CSRFPreventionToken };
  }

  /** Makes a call below `/nodes/HOST` that starts a task, and waits until that has succeeded. */
  public async task(method: 'POST' | 'DELETE', path: string): Promise<void> {
    const id = textOf(await this.send(path, undefined, method));
    if (id === undefined) return;
    const statusPath = `${path.split('/', 3).join('/')}/tasks/${encodeURIComponent(id)}/status`;
    for (const deadline = Date.now() + TASK_MINUTES * 60_000; Date.now() < deadline; await pause(1000)) {
      const { status, exitstatus } = parseAs(Task, await this.send(statusPath), "Proxmox's status of a task");
      if (status !== 'stopped') continue;
      if (/^(OK$|WARNINGS)/.test(exitstatus)) return;
      throw new CommandError(`Proxmox failed at ${method} ${path}: ${exitstatus}`);
    }
    throw new CommandError(`Proxmox has not finished ${method} ${path} in ${TASK_MINUTES} minutes; see its task log`);
  }

  public send(
    path: string,
    form?: URLSearchParams,
    method = form ? 'POST' : 'GET',
    seconds = TIMEOUT_SECONDS,
  ): Promise<unknown> {
    const { origin } = this.connection;
    const headers = {
      ...this.headers,
      ...(form && { 'Content-Type': 'application/x-www-form-urlencoded' }),
      ...(method !== 'GET' && this.csrf && { CSRFPreventionToken: this.csrf }),
    };
    // This limits the whole request. A socket timeout would never end an answer that arrives slowly.
    const signal = AbortSignal.timeout(seconds * 1000);
    const options = { method, headers, agent: this.agent, signal };
    return new Promise((done, fail) => {
      const call = request(`${origin}/api2/json${path}`, options, (response) => {
        let text = '';
        response.setEncoding('utf8').on('data', (chunk: string) => (text += chunk));
        response.on('error', (error) => fail(this.unreachable(error, seconds, false)));
        response.on('end', () => {
          const status = response.statusCode ?? 0;
          const body = parseJson(text);
          if (status === 401)
            fail(new CommandError(`${origin} refused the credentials of ${identityOf(this.connection)}`));
          else if (status !== 200)
            fail(new ApiError(status, `${origin} answered ${path} with ${status} ${response.statusMessage}`));
          else if (isMapping(body) && 'data' in body) done(body.data);
          else
            fail(new CommandError(`${origin} does not answer like the Proxmox API; check the endpoint and its port`));
        });
      });
      call.on('error', (error) =>
        fail(this.unreachable(error, seconds, Boolean((call.socket as TLSSocket | null)?.authorizationError))),
      );
      call.end(form?.toString());
    });
  }

  private unreachable(error: NodeJS.ErrnoException, seconds: number, untrusted: boolean): CommandError {
    const { origin, insecure, minTls } = this.connection;
    const reason = error.name === 'AbortError' ? `no answer in ${seconds} seconds` : error.message || error.code;
    if (minTls === 'TLSv1.3' && /alert (protocol version|handshake failure)|unsupported protocol/.test(error.message)) {
      const fix = 'if a proxy there speaks only TLS 1.2, set PROXMOX_VE_MIN_TLS=1.2, which the provider needs too';
      return new CommandError(`cannot reach ${origin} with TLS 1.3; ${fix}`);
    }
    // Node sets `authorizationError` even if it was told to accept any certificate.
    if (insecure || !untrusted) return new CommandError(`cannot reach ${origin}: ${reason}`);
    return new CommandError(
      `the certificate of ${origin} is not trusted: ${reason}\n` +
        "Set SSL_CERT_FILE to a bundle with Proxmox's /etc/pve/pve-root-ca.pem and use a name " +
        'that the certificate has, or set PROXMOX_VE_INSECURE=true.',
    );
  }
}
