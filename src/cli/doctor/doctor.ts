import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Colors, colorsOf, Context, EXIT, printJson, printLines } from '../context';
import { count, unique } from '../output';
import { findClusters, StackOptions } from '../stack';
import { Api, ApiError, Connection, connectionOf } from './api';
import { checkBridges, checkHosts } from './check-hosts';
import { checkStorage } from './check-storage';
import { checkVms } from './check-vms';
import { Check, Finding, Severity } from './findings';
import { Needs, needsOf, ProxmoxCluster, survey, versionAtLeast } from './survey';

export interface DoctorOptions extends StackOptions {
  readonly json?: boolean;
}

interface Report {
  readonly endpoint: string;
  readonly version: string;
  readonly identity: string;
  readonly tlsVerified: boolean;
  readonly passed: Check[];
  readonly findings: Finding[];
}

const SEVERITIES: Severity[] = ['error', 'warning', 'unchecked'];

const CHECKS = [
  ['hosts', checkHosts],
  ['vm-ids', checkVms],
  ['datastores', checkStorage],
  ['bridges', checkBridges],
  ['provider', checkProvider],
] as const;

export async function doctor(context: Context, options: DoctorOptions): Promise<number> {
  const stack = findClusters(context, options);
  const { vms, downloads, ...rest } = needsOf(stack);
  const reports: Report[] = [];
  for (const provider of unique(vms.map((vm) => vm.provider))) {
    const served = <T extends { provider: string }>(items: T[]) => items.filter((item) => item.provider === provider);
    const connection = connectionOf(stack.config, provider, context.env);
    reports.push(await examine(context, connection, { vms: served(vms), downloads: served(downloads), ...rest }));
  }
  const ok = reports.every(({ findings }) => findings.every(({ severity }) => severity !== 'error'));
  if (options.json) printJson(context, { ok, endpoints: reports });
  else printLines(context, reports.flatMap((report) => ['', ...render(report, colorsOf(context))]).slice(1));
  return ok ? EXIT.ok : EXIT.findings;
}

async function examine(context: Context, connection: Connection, needs: Needs): Promise<Report> {
  const api = new Api(connection, context.env);
  try {
    await api.logIn();
    const site = await survey(api, needs);
    let cutShort = false;
    for (const [name, check] of CHECKS) {
      // One host that does not answer must not hide what the other checks find.
      await check(site).catch((error: unknown) => {
        if (!(error instanceof ApiError)) throw error;
        cutShort = true;
        site.findings.add(name, 'error', `the check stopped: ${error.message}`);
      });
    }
    await site.privileges.report(site.findings);
    const findings = SEVERITIES.flatMap((severity) => site.findings.all.filter((each) => each.severity === severity));
    const clean = [...site.findings.ran].filter((check) => findings.every((each) => each.check !== check));
    return {
      endpoint: connection.origin,
      version: site.version,
      identity: api.identity,
      tlsVerified: !connection.insecure,
      passed: cutShort ? [] : clean.sort(),
      findings,
    };
  } finally {
    api.close();
  }
}

function render({ endpoint, version, identity, tlsVerified, passed, findings }: Report, colors: Colors): string[] {
  const paint = { error: colors.red, warning: colors.yellow, unchecked: colors.dim };
  const indent = ' '.repeat(11);
  const total = (severity: Severity) => findings.filter((each) => each.severity === severity).length;
  const unchecked = total('unchecked') > 0 ? `, ${total('unchecked')} unchecked` : '';
  return [
    colors.bold(
      `Proxmox VE ${version} at ${endpoint}, as ${identity}${tlsVerified ? '' : ' (certificate not verified)'}`,
    ),
    '',
    ...findings.flatMap(({ severity, message, fix, commands = [] }) => [
      paint[severity](severity.padEnd(indent.length)) + message,
      ...(fix ? [indent + fix] : []),
      ...commands.map((command) => `${indent}  ${colors.cyan(command)}`),
    ]),
    ...(passed.length > 0 ? [colors.green('ok'.padEnd(indent.length)) + passed.join(', ')] : []),
    '',
    `${count(total('error'), 'error')}, ${count(total('warning'), 'warning')}${unchecked}`,
  ];
}

const RECOMMENDED = '0.119.0';
const KNOWS_NEW_CPUS = '0.118.1';

/** The types that bpg/proxmox 0.111.1 accepts, among those that Talos runs on. */
const OLD_CPU_TYPES = String.raw`host max custom-.+ x86-64-v(2|2-AES|3|4) KnightsMill SapphireRapids Opteron_G[45]
  (Nehalem|Westmere|SandyBridge|IvyBridge)(-IBRS)? (Haswell|Broadwell)(-noTSX)?(-IBRS)? Cooperlake(-v2)?
  Skylake-(Client|Server)(-IBRS|-noTSX-IBRS|-v4)? Skylake-Server-v5 Cascadelake-Server(-noTSX|-v[245])?
  Icelake-(Client|Server)(-noTSX)? Icelake-Server-v[3-6] EPYC(-IBPB|-v[34]|-Rome(-v[234])?|-Milan|-Genoa)?`;
const OLD_CPU_TYPE = new RegExp(`^(${OLD_CPU_TYPES.replace(/\s+/g, '|')})$`);

/** Without a lock file, `terraform init` takes the newest version. */
export async function checkProvider({ folder, findings, vms }: ProxmoxCluster): Promise<void> {
  const file = join(folder, '.terraform.lock.hcl');
  const lock = existsSync(file) ? readFileSync(file, 'utf8') : '';
  const version = /\/bpg\/proxmox"\s*\{[^}]*?\bversion\s*=\s*"([^"]+)"/.exec(lock)?.[1];
  if (version === undefined) return;
  findings.ran.add('provider');
  if (versionAtLeast({ version }, RECOMMENDED)) return;
  const fix = `run \`terraform init -upgrade\` in ${folder}`;
  const message = `bpg/proxmox is locked at ${version}; before ${RECOMMENDED}, a new image's download can time out`;
  findings.add('provider', 'warning', message, fix);
  if (versionAtLeast({ version }, KNOWS_NEW_CPUS)) return;
  for (const { cpuType } of vms) {
    if (cpuType === undefined || OLD_CPU_TYPE.test(cpuType)) continue;
    findings.add('provider', 'error', `bpg/proxmox ${version} refuses the CPU type ${cpuType}`, fix);
  }
}
