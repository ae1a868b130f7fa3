import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, IncomingMessage } from 'node:http';
import { request } from 'node:https';
import { AddressInfo, connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { cached } from '../../util/data';
import { CommandError, Env } from '../context';
import { Live } from '../live';
import { execute } from '../system/execute';
import { parseJson } from '../system/json';
import { withPrivateFolder } from '../system/private-folder';
import { Api } from './proxmox-api';
import { connectionOf } from './proxmox-login';

const CONNECT_SECONDS = 5;
const KUBERNETES_SECONDS = 10;

/** It logs in once, since a one-time password works once. */
function proxmoxWith(env: Env): Live['proxmox'] {
  const apis = new Map<string, Promise<Api>>();
  return async ({ config, provider }, { method, path, timeoutSeconds }) => {
    const api = await cached(apis, provider, () =>
      new Api(connectionOf(config, provider, env), env).logIn(timeoutSeconds),
    );
    return method === 'GET' ? api.send(path, undefined, method, timeoutSeconds) : api.task(method, path);
  };
}

export const overNetwork = (env: Env): Live => ({
  proxmox: proxmoxWith(env),

  now: () => performance.now() / 1000,

  pause: (seconds) => setTimeout(seconds * 1000),

  async answers(host, port, timeoutSeconds = CONNECT_SECONDS) {
    const socket = connect({ host, port });
    try {
      await once(socket, 'connect', { signal: AbortSignal.timeout(timeoutSeconds * 1000) });
      return true;
    } catch {
      return false;
    } finally {
      socket.destroy();
    }
  },

  talosctl: (talosconfig, args, timeoutSeconds) =>
    withPrivateFolder(env, (privateFile) => {
      const file = privateFile();
      writeFileSync(file, talosconfig, { mode: 0o600 });
      const install = 'install talosctl from https://github.com/siderolabs/talos/releases';
      return execute('talosctl', args, { env: { ...env, TALOSCONFIG: file }, install, timeoutSeconds });
    }),

  async kubernetes(
    { server, ...tls },
    { method, path, body, contentType = 'application/json', timeoutSeconds = KUBERNETES_SECONDS },
  ) {
    const headers = { accept: 'application/json', 'content-type': contentType };
    try {
      const signal = AbortSignal.timeout(timeoutSeconds * 1000);
      const sent = request(server + path, { ...tls, method, headers, signal, agent: false }).end(JSON.stringify(body));
      const [response] = (await once(sent, 'response')) as [IncomingMessage];
      return { status: response.statusCode ?? 0, body: parseJson(await text(response)) };
    } catch (error) {
      const { name, message } = error as Error;
      const reason = name === 'AbortError' ? `no answer within ${timeoutSeconds} seconds` : message;
      throw new CommandError(`the Kubernetes API at ${server} does not answer: ${reason}`);
    }
  },

  async listen(handle) {
    // Other users of this machine can reach the port, but cannot guess the path.
    const secret = `/${randomUUID()}`;
    const server = createServer(async ({ url = '' }, response) => {
      response.writeHead(url.startsWith(`${secret}/`) ? await handle(url.slice(secret.length)) : 404).end();
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const close = () => server.close().closeAllConnections();
    return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${secret}`, close };
  },
});
