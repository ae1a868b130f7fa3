import { unique } from '../../util/data';
import { Proxmox } from '../clients/proxmox';
import { ApiError } from '../clients/proxmox-api';
import { Connection, connectionOf, identityOf } from '../clients/proxmox-login';
import { Context, EXIT } from '../context';
import { checkBridges, checkHosts } from '../doctor/check-hosts';
import { checkPlacement } from '../doctor/check-placement';
import { checkProvider } from '../doctor/check-provider';
import { checkRebuilds } from '../doctor/check-rebuilds';
import { checkStorage } from '../doctor/check-storage';
import { checkVms } from '../doctor/check-vms';
import { checkVolumes } from '../doctor/check-volumes';
import { Check, DoctorFinding, Severity } from '../doctor/findings';
import { Needs, needsOf } from '../doctor/needs';
import { Reader } from '../doctor/reader';
import { survey } from '../doctor/survey';
import { Colors, colorsOf, count, printBlocks, printJson } from '../system/output';
import { requireCluster, Stack, StackOptions } from '../system/stack';
import { lastStack } from '../system/synth';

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
  ['hosts', checkPlacement],
  ['vm-ids', checkVms],
  ['datastores', checkStorage],
  ['csi', checkVolumes],
  ['rebuilds', checkRebuilds],
  ['bridges', checkBridges],
  ['provider', checkProvider],
] as const;

export const doctor = async (context: Context, options: DoctorOptions): Promise<number> =>
  doctorOf(context, requireCluster(await lastStack(context, options)), options);

export async function doctorOf(context: Context, stack: Stack, options: DoctorOptions = {}): Promise<number> {
  const { vms, downloads, ...rest } = needsOf(stack);
  const reports: Report[] = [];
  for (const provider of unique(vms.map((vm) => vm.provider))) {
    const served = <T extends { provider: string }>(items: T[]) => items.filter((item) => item.provider === provider);
    const connection = connectionOf(stack.config, provider, context.env);
    const api = new Reader(new Proxmox(context, stack.config, provider));
    reports.push(await examine(api, connection, { vms: served(vms), downloads: served(downloads), ...rest }));
  }
  const ok = reports.every(({ findings }) => findings.every(({ severity }) => severity !== 'error'));
  const blocks = reports.flatMap((report) => render(report, colorsOf(context)));
  if (options.json) printJson(context, { ok, endpoints: reports });
  else printBlocks(context, blocks);
  return ok ? EXIT.ok : EXIT.findings;
}

async function examine(api: Reader, connection: Connection, needs: Needs): Promise<Report> {
  const identity = identityOf(connection);
  const pve = await survey(api, identity, needs);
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
    identity,
    tlsVerified: !connection.insecure,
    passed: cutShort ? [] : clean.sort(),
    findings,
  };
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
