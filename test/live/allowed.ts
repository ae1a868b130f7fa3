// The only ways from the output of another program into the report. Each gives a number, a version, or words of a list.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const ROOT = join(__dirname, '../..');

/** A release, or the ID of a commit. Anything else may be a name that someone has chosen. */
export const versionIn = (text: string): string =>
  /^(v?\d{1,3}\.\d{1,3}(\.\d{1,3})?(-(alpha|beta|rc)\.?\d{1,2})?|commit [0-9a-f]{12})$/.test(text) ? text : 'unknown';

const GRPC = `Canceled Unknown InvalidArgument DeadlineExceeded NotFound AlreadyExists PermissionDenied
  ResourceExhausted FailedPrecondition Aborted Unimplemented Internal Unavailable Unauthenticated`.split(/\s+/);

const CAUSES = {
  timeout: /deadline exceeded|timed? ?out/i,
  'connection-refused': /connection refused|ECONNREFUSED/,
  'no-route': /no route to host|EHOSTUNREACH/i,
  certificate: /x509|certificate signed by/,
  lock: /can't lock file|cfs-lock|VM is locked/,
  privilege: /Permission check failed/,
  'provider-install': /Failed to (query available provider|install provider)/,
  'provider-crash': /Plugin did not respond|plugin crashed/i,
  'provider-inconsistent': /Provider produced (an )?inconsistent/,
  'unsupported-argument': /Unsupported argument|Extraneous JSON object property/,
  'no-answer': /does not answer/,
};

/** The manual explains each code of a refusal or a danger. */
const documentedCodes = () =>
  ['troubleshooting', 'command']
    .flatMap((page) => readFileSync(join(ROOT, 'docs', `${page}.md`), 'utf8').match(/(?<=`)[a-z]+(-[a-z]+)+(?=`)/g))
    .map(String);

const resourceTypes = () =>
  readdirSync(join(ROOT, 'schemas'))
    .filter((name) => name.endsWith('.json'))
    .flatMap(
      (name) => readFileSync(join(ROOT, 'schemas', name), 'utf8').match(/(?<=")(proxmox|talos)_\w+(?=": ?\{)/g) ?? [],
    );

export function errorCodesIn(error: string, applyLog = ''): string[] {
  const refused = /also with --yes: (.*)/.exec(error)?.[1]?.split(', ') ?? [];
  const failedAt = [...applyLog.matchAll(/ Error: .* \(([\w.]+)/g), ...error.matchAll(/^ +with ([\w.]+)/gm)];
  const addressParts = failedAt.flatMap(([, address = '']) => address.split('.'));
  const statuses = [...error.matchAll(/(?:HTTP|answered \S+ with) ([45]\d\d)\b(?!\.\d)/g)];
  const codes = [
    ...documentedCodes().filter((code) => error.includes(`[${code}]`) || refused.includes(code)),
    ...resourceTypes().filter((type) => addressParts.includes(type)),
    ...GRPC.filter((code) => error.includes(`code = ${code} `)).map((code) => `grpc-${code}`),
    ...statuses.map(([, status]) => `http-${Number(status)}`),
    ...Object.entries(CAUSES).flatMap(([code, pattern]) => (pattern.test(error) ? code : [])),
  ];
  return [...new Set(codes)];
}

/** The most seconds that Terraform's log shows for a type, in lines such as `…: Creation complete after 1m2s`. */
export function longestOf(applyLog: string, type: string, verb: string): number | undefined {
  const line = new RegExp(` ${type}\\.\\S+: ${verb} complete after (?:(\\d+)h)?(?:(\\d+)m)?(\\d+)s`, 'g');
  const all = [...applyLog.matchAll(line)].map(([, h = 0, m = 0, s]) => 3600 * +h + 60 * +m + Number(s));
  return all.length > 0 ? Math.max(...all) : undefined;
}
