// Every contact with a running cluster. It is part of the command's context, so tests answer from the simulator.
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { IncomingMessage } from 'node:http';
import { request } from 'node:https';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { Mapping } from '../util/data';
import { CommandError, Env } from './context';
import { Api, connectionOf } from './clients/proxmox-api';
import { execute, Executed } from './system/execute';
import { parseJson } from './system/json';

/** An API server's URL, and the admin's certificates as PEM. */
export interface KubernetesLogin {
  readonly server: string;
  readonly ca: string;
  readonly cert: string;
  readonly key: string;
}

export interface KubernetesRequest {
  readonly method?: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  readonly path: string;
  /** Sent as JSON. */
  readonly body?: unknown;
  readonly contentType?: string;
}

export interface KubernetesResponse {
  readonly status: number;
  readonly body: unknown;
}

export interface ProxmoxRequest {
  readonly method: 'GET' | 'POST' | 'DELETE';
  /** Below /api2/json. */
  readonly path: string;
}

/** A stack's JSON, and which of its Proxmox providers to log in as: `proxmox[.alias]`. */
export interface ProxmoxLogin {
  readonly config: Mapping;
  readonly provider: string;
}

/** Time as the cluster has it, which in tests is simulated. */
export interface Clock {
  /** In seconds, from any start. */
  now(): number;
  pause(seconds: number): Promise<void>;
}

export interface Live extends Clock {
  /** The `data` of a read. Any other request waits for its task. Throws a `CommandError` if either fails. */
  proxmox(login: ProxmoxLogin, request: ProxmoxRequest): Promise<unknown>;
  /** Whether the port takes a TCP connection. */
  answers(host: string, port: number): Promise<boolean>;
  /** Throws a `CommandError` if talosctl is not installed. */
  talosctl(talosconfig: string, args: string[]): Promise<Executed>;
  /** Throws a `CommandError` if the server does not answer. */
  kubernetes(login: KubernetesLogin, request: KubernetesRequest): Promise<KubernetesResponse>;
}

const TIMEOUT_MS = 10_000;

/** It logs in once, since a one-time password works once. */
function proxmoxWith(env: Env): Live['proxmox'] {
  const apis = new Map<string, Api>();
  return async ({ config, provider }, { method, path }) => {
    const api = apis.get(provider) ?? new Api(connectionOf(config, provider, env), env);
    if (!apis.has(provider)) await api.logIn();
    apis.set(provider, api);
    return method === 'GET' ? api.reread(path) : api.task(method, path);
  };
}

export const overNetwork = (env: Env): Live => ({
  proxmox: proxmoxWith(env),

  now: () => performance.now() / 1000,

  pause: (seconds) => setTimeout(seconds * 1000),

  async answers(host, port) {
    const socket = connect({ host, port });
    try {
      await once(socket, 'connect', { signal: AbortSignal.timeout(TIMEOUT_MS) });
      return true;
    } catch {
      return false;
    } finally {
      socket.destroy();
    }
  },

  async talosctl(talosconfig, args) {
    const folder = mkdtempSync(join(env.TMPDIR || tmpdir(), 'talos-proxmox-'));
    try {
      const file = join(folder, 'talosconfig');
      writeFileSync(file, talosconfig, { mode: 0o600 });
      const install = 'install talosctl from https://github.com/siderolabs/talos/releases';
      return await execute('talosctl', args, { env: { ...env, TALOSCONFIG: file }, install });
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  },

  async kubernetes({ server, ...tls }, { method, path, body, contentType = 'application/json' }) {
    const headers = { accept: 'application/json', 'content-type': contentType };
    try {
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      const sent = request(server + path, { ...tls, method, headers, signal, agent: false }).end(JSON.stringify(body));
      const [response] = (await once(sent, 'response')) as [IncomingMessage];
      return { status: response.statusCode ?? 0, body: parseJson(await text(response)) };
    } catch (error) {
      const { name, message } = error as Error;
      const reason = name === 'AbortError' ? `no answer within ${TIMEOUT_MS / 1000} seconds` : message;
      throw new CommandError(`the Kubernetes API at ${server} does not answer: ${reason}`);
    }
  },
});
