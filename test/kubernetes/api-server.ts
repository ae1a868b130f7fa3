import { ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';
import { promisify } from 'node:util';
import { toolPath } from '../simulator/tools';
import { makeCertificates } from './certificates';
import { freePorts, LOOPBACK, openDoor } from './loopback';

export type ApiServer = Awaited<ReturnType<typeof startApiServer>>;

/** Real etcd and kube-apiserver on loopback. No controller and no kubelet runs, so objects are only stored. */
export async function startApiServer() {
  const folder = mkdtempSync(join(tmpdir(), 'kubernetes-'));
  const { ca, server, admin } = await makeCertificates();
  const [etcdPort, peerPort, port] = await freePorts(3);
  const children: ChildProcess[] = [];
  const log = join(folder, 'log');

  function file(name: string, content: string): string {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  }

  function start(tool: 'etcd' | 'kube-apiserver', flags: Record<string, unknown>): void {
    const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
    children.push(spawn(toolPath(tool), args, { stdio: ['ignore', 'ignore', openSync(log, 'a')] }));
  }

  async function call(method: string, path: string, body?: unknown) {
    const headers = { 'content-type': 'application/json' };
    const options = { host: LOOPBACK, port, method, path, headers, ca, cert: admin.certificate, key: admin.key };
    const [response] = await once(request({ ...options, agent: false }).end(JSON.stringify(body)), 'response');
    return { status: response.statusCode as number, body: await text(response) };
  }

  const isRunning = (child: ChildProcess) => child.exitCode === null && child.signalCode === null;

  async function stop(): Promise<void> {
    await Promise.all(children.filter(isRunning).map((child) => child.kill('SIGKILL') && once(child, 'exit')));
    rmSync(folder, { recursive: true, force: true });
  }

  const [etcd, peer] = [etcdPort, peerPort].map((own) => `http://${LOOPBACK}:${own}`);
  start('etcd', {
    'data-dir': join(folder, 'etcd'),
    'listen-client-urls': etcd,
    'advertise-client-urls': etcd,
    'listen-peer-urls': peer,
    'initial-advertise-peer-urls': peer,
    'initial-cluster': `default=${peer}`,
    'unsafe-no-fsync': true,
    'log-level': 'error',
  });
  const key = file('server.key', server.key);
  start('kube-apiserver', {
    'etcd-servers': etcd,
    'bind-address': LOOPBACK,
    'advertise-address': LOOPBACK,
    'secure-port': port,
    // The default would publish the address as an endpoint, and refuses loopback for that.
    'endpoint-reconciler-type': 'none',
    'service-cluster-ip-range': '127.96.0.0/16',
    'tls-cert-file': file('server.crt', server.certificate),
    'tls-private-key-file': key,
    'client-ca-file': file('ca.crt', ca),
    'service-account-issuer': 'https://kubernetes.default.svc',
    'service-account-key-file': key,
    'service-account-signing-key-file': key,
    // As on Talos.
    'anonymous-auth': false,
    'authorization-mode': 'Node,RBAC',
    'allow-privileged': true,
  });

  while ((await call('GET', '/readyz').catch(() => undefined))?.status !== 200) {
    if (!children.every(isRunning)) {
      const output = readFileSync(log, 'utf8');
      await stop();
      throw new Error(`etcd or kube-apiserver ended:\n${output.slice(-4000)}`);
    }
    await pause(200);
  }

  const login = { 'client-certificate-data': btoa(admin.certificate), 'client-key-data': btoa(admin.key) };
  const kubeconfig = JSON.stringify({
    clusters: [
      { name: 'a', cluster: { server: `https://${LOOPBACK}:${port}`, 'certificate-authority-data': btoa(ca) } },
    ],
    users: [{ name: 'a', user: login }],
    contexts: [{ name: 'a', context: { cluster: 'a', user: 'a' } }],
    'current-context': 'a',
  });
  const env = { HOME: folder, KUBECONFIG: file('kubeconfig', kubeconfig) };

  const door = await openDoor(port);
  return {
    /** Terraform's way in. The tests' own calls pass it by. */
    door,
    credentials: { caCertificate: ca, clientCertificate: admin.certificate, clientKey: admin.key },
    call,
    /** The bytes of an etcd snapshot, which its gateway streams as lines of JSON. */
    async snapshot() {
      const response = await fetch(`${etcd}/v3/maintenance/snapshot`, { method: 'POST', body: '{}' });
      const lines = (await response.text()).trim().split('\n');
      return Buffer.concat(lines.map((line) => Buffer.from(JSON.parse(line).result.blob, 'base64')));
    },
    /** Runs the real helm command against this server. */
    helm: (...args: string[]) => promisify(execFile)(toolPath('helm'), args, { env }),
    /** The object at a path of the API, or nothing if there is none. */
    async get(path: string) {
      const { status, body } = await call('GET', path);
      if (status !== 200 && status !== 404) throw new Error(`GET ${path}: ${status} ${body}`);
      return status === 200 ? JSON.parse(body) : undefined;
    },
    async stop() {
      door.shut();
      await stop();
    },
  };
}
