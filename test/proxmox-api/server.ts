import { once } from 'node:events';
import { IncomingMessage } from 'node:http';
import { createServer } from 'node:https';
import { text } from 'node:stream/consumers';
import { makeCertificates } from '../kubernetes/certificates';
import { listen, LOOPBACK } from '../kubernetes/loopback';
import { Datacenter, Refusal } from './datacenter';

export const TOKEN_SECRET = '3f1c5a7e-0b2d-4c6e-8a9f-1d3b5c7e9f20';
export const PASSWORD = 'p&ss w0rd=+';
export const ticketOf = (user: string) => `PVE:${user}:6A000000::c2lnbmF0dXJl+/==`;

/** A Proxmox API on loopback. Set `datacenter` to what it should serve. */
export async function startProxmox(options: { maxVersion?: 'TLSv1.2' } = {}) {
  const { ca, server: own } = await makeCertificates();
  const api = { datacenter: new Datacenter(['pve'], '9.1.1'), requests: [] as string[], needsSecondFactor: false };

  async function answer(request: IncomingMessage): Promise<unknown> {
    const url = new URL(request.url!, `https://${LOOPBACK}`);
    api.requests.push(`${request.method} ${url.pathname}`);
    if (request.method === 'POST' && url.pathname === '/api2/json/access/ticket') {
      const form = new URLSearchParams(await text(request));
      const username = form.get('username')!;
      if (form.get('password') !== PASSWORD) throw new Refusal(401, 'authentication failure');
      return {
        username,
        ticket: ticketOf(username),
        CSRFPreventionToken: 'csrf',
        ...(api.needsSecondFactor && { NeedTFA: 1 }),
      };
    }
    const [, token, secret] = /^PVEAPIToken=(.*)=(.*)$/.exec(request.headers.authorization ?? '') ?? [];
    const user = /^PVEAuthCookie=PVE:([^:]*):/.exec(request.headers.cookie ?? '')?.[1];
    const byToken = api.datacenter.access.tokens.has(token) && secret === TOKEN_SECRET;
    const byTicket = user && request.headers.cookie === `PVEAuthCookie=${ticketOf(user)}`;
    if (!byToken && !byTicket) throw new Refusal(401, 'authentication failure');
    if (request.method !== 'GET') throw new Refusal(501, 'not implemented');
    return api.datacenter.get(byToken ? token : user!, url);
  }

  const server = createServer({ cert: own.certificate, key: own.key, ...options }, (request, response) =>
    answer(request).then(
      (data) => response.end(JSON.stringify({ data })),
      (error) => response.writeHead(error.status ?? 500, error.message).end('{"data":null}'),
    ),
  );
  const endpoint = `https://${LOOPBACK}:${await listen(server)}`;
  return Object.assign(api, { ca, endpoint, close: () => once(server.close(), 'close') });
}
