// Every contact with a running cluster. It is part of the command's context, so tests answer from the simulator.
import type { Mapping } from '../util/data';
import type { Env } from './context';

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
  readonly timeoutSeconds?: number;
}

export interface KubernetesResponse {
  readonly status: number;
  readonly body: unknown;
}

export interface ProxmoxRequest {
  readonly method: 'GET' | 'POST' | 'DELETE';
  /** Below /api2/json, with any parameters as its query. */
  readonly path: string;
  /** For a read. */
  readonly timeoutSeconds?: number;
}

/** A stack's JSON, which of its Proxmox providers to log in as (`proxmox[.alias]`), and the environment. */
export interface ProxmoxLogin {
  readonly config: Mapping;
  readonly provider: string;
  readonly env: Env;
}

export interface Executed {
  readonly ok: boolean;
  readonly stdout: string;
  readonly stderr: string;
  readonly timedOut?: boolean;
}

/** Time as the cluster has it, which in tests is simulated. */
export interface Clock {
  /** In seconds, from any start. */
  now(): number;
  pause(seconds: number): Promise<void>;
}

export interface Listener {
  /** A request for a path below it goes to the handler. */
  readonly url: string;
  close(): void;
}

export interface Live extends Clock {
  /** The `data` of a read. Any other request waits for its task. Throws a `CommandError` if either fails. */
  proxmox(login: ProxmoxLogin, request: ProxmoxRequest): Promise<unknown>;
  /** Whether the port takes a TCP connection. */
  answers(host: string, port: number, timeoutSeconds?: number): Promise<boolean>;
  /** Throws a `CommandError` if talosctl is not installed. */
  talosctl(talosconfig: string, args: string[], timeoutSeconds?: number): Promise<Executed>;
  /** Throws a `CommandError` if the server does not answer. */
  kubernetes(login: KubernetesLogin, request: KubernetesRequest): Promise<KubernetesResponse>;
  /** Serves Terraform's http provider on loopback. `handle` gives the status, and may take as long as it needs. */
  listen(handle: (path: string) => Promise<number>): Promise<Listener>;
}
