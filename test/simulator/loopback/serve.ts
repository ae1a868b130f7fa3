// The world as servers, for a command that runs as a process. Its nodes must have addresses in 127.0.0.0/8.
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { IncomingMessage } from 'node:http';
import { createSecureServer } from 'node:http2';
import { createServer as createHttpsServer } from 'node:https';
import { createServer, Server, Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import { TLSSocket } from 'node:tls';
import { isExpiredLogin } from '../providers/talos-kubeconfig';
import { answerKubernetes } from '../world/kubernetes-api';
import { documents } from '../world/machine-config';
import { Node } from '../world/state';
import { World } from '../world/world';
import { Authority, serverCertificate } from './certificates';
import { serveProxmox } from './proxmox';
import { talosApi } from './talos';
import { serveCall } from './talos-protocol';

const [TALOS_PORT, KUBERNETES_PORT, ETCD_PORT] = [50000, 6443, 2379];
/** How often the open ports are made to match the world. */
const FOLLOW_MS = 5;
/** A connection outlives its port by this long, so that the answer to a reboot still arrives. */
const LINGER_MS = 2000;

/** The first three bytes of a /24 that no other test has, for as long as `release` is not called. */
export async function claimSubnet(): Promise<{ prefix: string; release(): void }> {
  const prefix = `127.${randomInt(100, 255)}.${randomInt(256)}`;
  const lock = createServer().listen(TALOS_PORT, `${prefix}.1`).unref();
  try {
    await once(lock, 'listening');
    return { prefix, release: () => lock.close() };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    return claimSubnet();
  }
}

const authorityOf = ({ config }: Node, section: 'machine' | 'cluster') =>
  (documents(config?.text ?? '')[0] as Record<typeof section, { ca: Authority }>)[section].ca;

/** A worker's certificate comes from a control plane, which has the authority's key. */
async function talosServer(world: World, node: Node, address: string): Promise<Server> {
  const signer = world.nodes.find(({ config }) => config?.controlPlane && config.talosCa === node.config?.talosCa);
  const tls = await serverCertificate(authorityOf(signer ?? node, 'machine'), address);
  return createSecureServer({ ...tls, requestCert: true, rejectUnauthorized: true }).on('stream', (stream, headers) => {
    // apid passes a call on to the node that it names.
    const named = String(headers.nodes ?? headers.node ?? address);
    world.clock.activity++;
    world.background(serveCall(stream as never, headers, talosApi(world, world.at(named) ?? node)));
  });
}

/** The stand-in's kubeconfigs hold no certificate that the CA has signed, so any is taken that has not expired. */
async function kubernetesServer(world: World, node: Node, address: string): Promise<Server> {
  async function answer(request: IncomingMessage) {
    const login = (request.socket as TLSSocket).getPeerX509Certificate();
    if (!login || isExpiredLogin(world, login.toString())) return { status: 401, body: { message: 'Unauthorized' } };
    const body: unknown = JSON.parse((await text(request)) || 'null') ?? undefined;
    return answerKubernetes(
      world,
      { method: request.method, path: request.url ?? '', body },
      `https://${address}:${KUBERNETES_PORT}`,
    );
  }
  const tls = await serverCertificate(authorityOf(node, 'cluster'), address);
  return createHttpsServer({ ...tls, requestCert: true, rejectUnauthorized: false }, (request, response) => {
    const answered = answer(request).then(({ status, body }) => response.writeHead(status).end(JSON.stringify(body)));
    world.background(world.clock.during(answered).catch((error) => (response.destroy(), Promise.reject(error))));
  });
}

/** What listens on a node, by port. etcd's port only takes connections. Maintenance mode is not served. */
const SERVICES = [
  { port: TALOS_PORT, isUp: (_: World, { up, config }: Node) => up.api && config, start: talosServer },
  {
    port: KUBERNETES_PORT,
    isUp: (world: World, { up }: Node) => up.apiServer && world.hasQuorum(),
    start: kubernetesServer,
  },
  {
    port: ETCD_PORT,
    isUp: (_: World, { up }: Node) => up.etcd,
    start: async () => createServer((socket) => socket.end()),
  },
];

/** Listens at once, and makes the server behind the port only for a first caller. Gives the way to close it. */
function open(world: World, address: string, port: number, start: () => Promise<Server>): () => void {
  const sockets = new Set<Socket>();
  let server: Promise<Server> | undefined;
  const door = createServer({ pauseOnConnect: true }, (socket) => {
    sockets.add(socket.on('error', () => {}));
    world.background(world.clock.during((server ??= start())).then((each) => each.emit('connection', socket)));
  });
  world.background(once(door.listen(port, address), 'listening'));
  return () => {
    door.close();
    setTimeout(() => sockets.forEach((socket) => socket.destroy()), LINGER_MS).unref();
  };
}

/** Each port that should be open now. A reboot changes its key, which ends its connections. */
function portsOf(world: World): Map<string, () => () => void> {
  const ports = new Map<string, () => () => void>();
  for (const node of world.nodes) {
    for (const address of node.addresses.filter((each) => each.startsWith('127.'))) {
      for (const { port, start } of SERVICES.filter(({ isUp }) => isUp(world, node))) {
        const key = `${address}:${port} ${node.uuid} ${node.boots}`;
        ports.set(key, () => open(world, address, port, () => start(world, node, address)));
      }
    }
  }
  return ports;
}

/**
 * A process pauses in real time, which the lab cannot see. So while this lasts, simulated time passes whenever the
 * processes that the lab drives are idle. `env` has the way to Proxmox.
 */
export async function serveWorld(world: World) {
  const proxmox = await serveProxmox(world);
  const closers = new Map<string, () => void>();
  function keepOpen(ports: ReturnType<typeof portsOf>): void {
    for (const [key, close] of closers) if (!ports.has(key) && closers.delete(key)) close();
    for (const [key, openPort] of ports) if (!closers.has(key)) closers.set(key, openPort());
  }
  keepOpen(portsOf(world));
  const timer = setInterval(() => keepOpen(portsOf(world)), FOLLOW_MS);
  let end = () => {};
  world.background(world.clock.serve(new Promise<void>((resolve) => (end = resolve)), 'the servers on loopback'));
  return {
    env: proxmox.env,
    async close() {
      end();
      clearInterval(timer);
      keepOpen(new Map());
      await proxmox.close();
    },
  };
}
