import { once } from 'node:events';
import { AddressInfo, connect, createServer, Server, Socket } from 'node:net';

export const LOOPBACK = '127.0.0.1';

export async function listen(server: Server, port = 0): Promise<number> {
  await once(server.listen(port, LOOPBACK), 'listening');
  return (server.address() as AddressInfo).port;
}

/** Distinct ports that nothing listens on, for programs that cannot pick their own. */
export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer());
  const ports = await Promise.all(servers.map((server) => listen(server)));
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** Forwards a port, and shuts on demand: an outage that costs no restart of the server behind it. */
export async function openDoor(target: number) {
  const sockets = new Set<Socket>();
  let toDrop = 0;
  let dropped = 0;
  const server = createServer((client) => {
    if (toDrop > 0) {
      toDrop--;
      dropped++;
      client.resetAndDestroy();
      return;
    }
    const upstream = connect(target, LOOPBACK);
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ] as const) {
      sockets.add(from);
      from.pipe(to);
      from.on('error', () => to.destroy()).on('close', () => sockets.delete(from));
    }
  });
  const port = await listen(server);
  return {
    port,
    /** Resets the next connections. */
    drop: (connections: number) => (toDrop = connections),
    dropped: () => dropped,
    /** Refuses all connections until `open`. */
    shut() {
      sockets.forEach((socket) => socket.destroy());
      server.close();
    },
    open: () => listen(server, port),
  };
}
