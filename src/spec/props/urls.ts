import { API_PORT } from '../../model/defaults';
import { Flaw, noToken, Rule } from '../../schema/rule';
import { string } from '../../schema/values';
import { familyOf, urlHost } from '../../util/ip';
import { parseAddress } from './network';

const TALOS_PORT = 50000;
const DNS_LABEL = /^[a-z0-9_]([a-z0-9_-]{0,61}[a-z0-9_])?$/;

/** An address or a DNS name, in canonical spelling. A name never ends in a number: that is a mistyped address. */
function parseHost(text: string): string | undefined {
  const name = text.toLowerCase();
  const labels = name.replace(/\.$/, '').split('.');
  const isName = name.length <= 253 && labels.every((label) => DNS_LABEL.test(label)) && /\D/.test(labels.at(-1) ?? '');
  return isName ? name : parseAddress(text);
}

function parseHostPort(text: string): { host: string; port?: number } | undefined {
  const whole = parseHost(text);
  if (whole) return { host: whole };
  const [, head = '', digits] = /^(\[[^\]]*\]|[^:]*):(\d{1,5})$/.exec(text) ?? [];
  const [host, port] = [parseHost(head), Number(digits)];
  return host && port >= 1 && port <= 65535 ? { host, port } : undefined;
}

const withPort = (host: string, port: number): string => `${urlHost(host, familyOf(host))}:${port}`;

const badUrl = (text: string, reason: string, fix: string): Flaw =>
  new Flaw(reason, fix, { secret: text.includes('@') });

export const endpoint: Rule<string> = string((text) => {
  const [, scheme = 'https', rest = ''] = /^(?:(\w+):\/\/)?(.*?)\/?$/s.exec(text) ?? [];
  const parsed = parseHostPort(rest);
  if (!parsed) return badUrl(text, 'is not a host with an optional port', 'write it as https://k8s.example.com:6443');
  if (scheme.toLowerCase() !== 'https') return new Flaw('does not use HTTPS', 'start it with https://');
  if (parsed.port === TALOS_PORT) {
    return new Flaw('has the port of the Talos API', `use that of the Kubernetes API, normally ${API_PORT}`);
  }
  return `https://${withPort(parsed.host, parsed.port ?? API_PORT)}`;
});

export const hostAndPort: Rule<string> = string((text) => {
  const parsed = parseHostPort(text);
  if (!parsed) return badUrl(text, 'is not a host with an optional port', 'write an address or a DNS name, no URL');
  return parsed.port === undefined ? parsed.host : withPort(parsed.host, parsed.port);
});

/** Talos also takes the time from a PTP device. */
export const timeServer: Rule<string> = (value, path, context) =>
  typeof value === 'string' && /^\/dev\/\S+$/.test(value) ? value : hostAndPort(value, path, context);

export const certSan: Rule<string> = string((text) => {
  const wildcard = text.startsWith('*.') ? '*.' : '';
  const host = parseHost(text.slice(wildcard.length));
  return host
    ? wildcard + host
    : badUrl(text, 'is not an address or a DNS name', 'write the host alone, without scheme, port or prefix length');
});

export const registryName: Rule<string> = string((text) =>
  text === '*' || parseHostPort(text)
    ? text
    : badUrl(text, 'is not the name of a registry', 'write its host alone, such as docker.io, or * for all'),
);

const isHttpUrl = (text: string): boolean => /^https?:\/\/[^\s/]\S*$/.test(text) && URL.canParse(text);
const notHttp = (text: string): Flaw => badUrl(text, 'is not an HTTP URL', 'write it as https://host/path');

export const httpUrl: Rule<string> = string((text) => (isHttpUrl(text) ? text : notHttp(text)));

export const factoryUrl: Rule<string> = noToken(
  string((text) => {
    if (!isHttpUrl(text)) return notHttp(text);
    const { origin, pathname, username, password, search, hash } = new URL(text);
    return username || password || search || hash
      ? new Flaw('has a login, a query or a fragment', 'give only scheme, host, port and path', { secret: true })
      : `${origin}/${pathname.split('/').filter(Boolean).join('/')}`.replace(/\/$/, '');
  }),
);
