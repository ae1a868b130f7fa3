// Terraform's http backend on loopback, which can be made to refuse writes.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export async function startBackend(state = '', onWrite?) {
  const server = createServer(async (request, response) => {
    const body = await text(request);
    if (request.method === 'GET') return response.writeHead(backend.state ? 200 : 404).end(backend.state);
    if (backend.writesLeft-- <= 0) return response.writeHead(403).end();
    backend.state = body;
    onWrite?.(body);
    return response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const backend = {
    state,
    /** Every write after these is refused. */
    writesLeft: Infinity,
    config: { http: { address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/state`, retry_max: 0 } },
    close: () => server.close().closeAllConnections(),
  };
  return backend;
}
