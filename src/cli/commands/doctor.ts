import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { unique } from '../../util/data';
import { readText } from '../../util/read-file';
import { CommandContext, EXIT } from '../context';
import { Colors, colorsOf, count, printBlocks, printJson } from '../system/output';
import { findClusters, StackOptions } from '../system/stack';
import { Api, ApiError, Connection, connectionOf } from '../clients/proxmox-api';
import { checkBridges, checkHosts } from '../doctor/check-hosts';
import { checkStorage } from '../doctor/check-storage';
import { checkVms } from '../doctor/check-vms';
import { checkVolumes } from '../doctor/check-volumes';
import { Check, DoctorFinding, Severity } from '../doctor/findings';
import { Needs, needsOf, ProxmoxCluster, survey, versionAtLeast } from '../doctor/survey';

export interface DoctorOptions extends StackOptions {
  readonly json?: boolean;
}

interface Report {
  readonly endpoint: string;
  readonly version: string;
  readonly identity: string;
  readonly tlsVerified: boolean;
  readonly passed: Check[];
  readonly findings: DoctorFinding[];
}

const SEVERITIES: Severity[] = ['error', 'warning', 'unchecked'];

const CHECKS = [
  ['hosts', checkHosts],
  ['vm-ids', checkVms],
  ['datastores', checkStorage],
  ['csi', checkVolumes],
  ['bridges', checkBridges],
  ['provider', checkProvider],
] as const;

export async function doctor(context: CommandContext, options: DoctorOptions): Promise<number> {
  const stack = findClusters(context, options);
  const { vms, downloads, ...rest } = needsOf(stack);
  const reports: Report[] = [];
  for (const provider of unique(vms.map((vm) => vm.provider))) {
    const served = <T extends { provider: string }>(items: T[]) => items.filter((item) => item.provider === provider);
    const connection = connectionOf(stack.config, provider, context.env);
    reports.push(await examine(context, connection, { vms: served(vms), downloads: served(downloads), ...rest }));
  }
  const ok = reports.every(({ findings }) => findings.every(({ severity }) => severity !== 'error'));
  const blocks = reports.flatMap((report) => render(report, colorsOf(context)));
  if (options.json) printJson(context, { ok, endpoints: reports });
  else printBlocks(context, blocks);
  return ok ? EXIT.ok : EXIT.findings;
}

async function examine(context: CommandContext, connection: Connection, needs: Needs): Promise<Report> {
  const api = new Api(connection, context.env);
  try {
    await api.logIn();
    const pve = await survey(api, needs);
    let cutShort = false;
    for (const [name, check] of CHECKS) {
      // One host that does not answer must not hide what the other checks find.
      await check(pve).catch((error: unknown) => {
        if (!(error instanceof ApiError)) throw error;
        cutShort = true;
        pve.findings.error(name, `the check stopped: ${error.message}`);
      });
    }
    await pve.privileges.report(pve.findings);
    const findings = SEVERITIES.flatMap((severity) => pve.findings.all.filter((each) => each.severity === severity));
    const clean = [...pve.findings.ran].filter((check) => findings.every((each) => each.check !== check));
    return {
      endpoint: connection.origin,
      version: pve.version,
      identity: api.identity,
      tlsVerified: !connection.insecure,
      passed: cutShort ? [] : clean.sort(),
      findings,
    };
  } finally {
    api.close();
  }
}

function render({ endpoint, version, identity, tlsVerified, passed, findings }: Report, colors: Colors): string[][] {
  const paint = { error: colors.red, warning: colors.yellow, unchecked: colors.dim };
  const indent = ' '.repeat(11);
  const total = (severity: Severity) => findings.filter((each) => each.severity === severity).length;
  const unchecked = total('unchecked') > 0 ? `, ${total('unchecked')} unchecked` : '';
  const lines = findings.flatMap(({ severity, message, fix, commands = [] }) => [
    paint[severity](severity.padEnd(indent.length)) + message,
    ...(fix ? [indent + fix] : []),
    ...commands.map((command) => `${indent}  ${colors.cyan(command)}`),
  ]);
  if (passed.length > 0) lines.push(colors.green('ok'.padEnd(indent.length)) + passed.join(', '));
  const title = `Proxmox VE ${version} at ${endpoint}, as ${identity}`;
  const totals = `${count(total('error'), 'error')}, ${count(total('warning'), 'warning')}${unchecked}`;
  return [[colors.bold(tlsVerified ? title : `${title} (certificate not verified)`)], lines, [totals]];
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
async function checkProvider({ folder, findings, vms }: ProxmoxCluster): Promise<void> {
  const file = join(folder, '.terraform.lock.hcl');
  const lock = existsSync(file) ? readText(file) : '';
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
    findings.error('provider', `bpg/proxmox ${version} refuses the CPU type ${cpuType}`, fix);
  }
}
