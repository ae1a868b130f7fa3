import { once } from 'node:events';
import { IncomingMessage } from 'node:http';
import { createServer } from 'node:https';
import { text } from 'node:stream/consumers';
import { makeCertificates } from '../kubernetes/certificates';
import { listen, LOOPBACK } from '../kubernetes/loopback';
import { ApiEvent, Datacenter, refuse, Refusal } from './datacenter';
import { route } from './routes';

export const TOKEN_SECRET = '3f1c5a7e-0b2d-4c6e-8a9f-1d3b5c7e9f20';
export const PASSWORD = 'p&ss w0rd=+';
export const ticketOf = (user: string) => `PVE:${user}:6A000000::c2lnbmF0dXJl+/==`;

/** Query and form values in one object. The values of a repeated key are joined with commas. */
function parametersOf(url: URL, body: string): Record<string, string> {
  const all = new URLSearchParams([...url.searchParams, ...new URLSearchParams(body)]);
  return Object.fromEntries([...all.keys()].map((key) => [key, all.getAll(key).join(',')]));
}

/** A Proxmox API on loopback. It fetches no URL and runs no guest. Set `datacenter` to what it should serve. */
export async function startProxmox(options: { maxVersion?: 'TLSv1.2' } = {}) {
  const { ca, server: own } = await makeCertificates();
  const api = {
    datacenter: new Datacenter(['pve'], '9.1.1'),
    requests: [] as string[],
    needsSecondFactor: false,
    /** Requests that fail, by a regular expression over `METHOD path`. */
    refusals: new Map<string, Refusal>(),
    /** Answers a request that has passed the login. */
    route,
    /** A request is answered once this has dealt with its events. */
    onEvent: undefined as ((event: ApiEvent) => Promise<void>) | undefined,
  };

  async function answer(request: IncomingMessage): Promise<unknown> {
    const url = new URL(request.url!, `https://${LOOPBACK}`);
    const parameters = parametersOf(url, await text(request));
    const line = `${request.method} ${decodeURIComponent(url.pathname)}`;
    api.requests.push(line);
    if (line === 'POST /api2/json/access/ticket') {
      const { username = '', password } = parameters;
      if (password !== PASSWORD) refuse('authentication failure', 401);
      return {
        username,
        ticket: ticketOf(username),
        CSRFPreventionToken: 'csrf',
        ...(api.needsSecondFactor && { NeedTFA: 1 }),
      };
    }
    const [, token = '', secret] = /^PVEAPIToken=(.*)=(.*)$/.exec(request.headers.authorization ?? '') ?? [];
    const user = /^PVEAuthCookie=PVE:([^:]*):/.exec(request.headers.cookie ?? '')?.[1];
    const byToken = api.datacenter.access.tokens.has(token) && secret === TOKEN_SECRET;
    const byTicket = user && request.headers.cookie === `PVEAuthCookie=${ticketOf(user)}`;
    if (!byToken && !byTicket) refuse('authentication failure', 401);
    const isForged = !byToken && request.method !== 'GET' && request.headers.csrfpreventiontoken !== 'csrf';
    if (isForged) refuse('Permission denied - invalid csrf token', 401);
    for (const [pattern, refusal] of api.refusals) if (new RegExp(pattern).test(line)) throw refusal;

    const { events } = api.datacenter;
    const seen = events.length;
    const data = await api.route(api.datacenter, byToken ? token : user!, line.replace('/api2/json', ''), parameters);
    if (api.onEvent) for (const event of events.slice(seen)) await api.onEvent(event);
    return data ?? null;
  }

  const server = createServer({ cert: own.certificate, key: own.key, ...options }, (request, response) =>
    answer(request).then(
      (data) => response.end(JSON.stringify({ data })),
      // Proxmox puts the reason in the status line, and the provider reads it there.
      (error: Refusal) =>
        response.writeHead(error.status ?? 500, error.message.replace(/[^ -~]/g, ' ')).end('{"data":null}'),
    ),
  );
  const endpoint = `https://${LOOPBACK}:${await listen(server)}`;
  return Object.assign(api, { ca, endpoint, close: () => once(server.close(), 'close') });
}
