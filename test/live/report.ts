// The report is made to be posted. It holds this folder's own words, numbers, and what `allowed.ts` lets through.
import { NodeRole } from '../../src/model/enums';
import { errorCodesIn, longestOf, versionIn } from './allowed';
import { Check, CHECKS } from './checks';
import { StepResult } from './life';
import { Options } from './options';
import { Versions } from './versions';

export interface Outcome {
  readonly options: Pick<Options, 'simulate' | 'secureBoot' | 'dhcp'>;
  readonly versions: Versions;
  /** The names of all steps that were to run. */
  readonly planned: string[];
  readonly results: StepResult[];
  readonly cleanup: 'done' | 'failed' | 'kept';
}

const checksOf = ({ failures }: StepResult) => (Object.keys(CHECKS) as Check[]).filter((check) => failures[check]);
const isPassed = (result?: StepResult) => result !== undefined && !result.interrupted && checksOf(result).length === 0;

export function verdictOf({ planned, results, cleanup }: Outcome): 'passed' | 'failed' | 'interrupted' {
  if (cleanup === 'failed' || results.some((result) => checksOf(result).length > 0)) return 'failed';
  return planned.every((name) => isPassed(results.find((each) => each.name === name))) ? 'passed' : 'interrupted';
}

export const duration = (seconds: number): string =>
  `${Math.floor(Math.round(seconds) / 60)}:${String(Math.round(seconds) % 60).padStart(2, '0')}`;

const table = (head: string[], rows: (string | number)[][]) =>
  [head, head.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');

const inCode = (words: string[]) => words.map((word) => `\`${word}\``).join(', ');

export function resultOf(result?: StepResult): string {
  if (!result) return 'not run';
  if (result.interrupted) return 'interrupted';
  return isPassed(result) ? 'passed' : `**failed**: ${inCode(checksOf(result))}`;
}

function stepRow(name: string, result?: StepResult) {
  const { longestOutage, maxControlPlanesDown, maxApiServersDown } = result?.availability ?? {};
  const outage = longestOutage === undefined ? '' : `${longestOutage} s`;
  const counts = [maxControlPlanesDown, maxApiServersDown, result?.restarted].map((each) => each ?? '');
  return [name, resultOf(result), result ? duration(result.seconds) : '', outage, ...counts];
}

/** What the library's authors could read in the source, but not try. */
function openQuestions({ options, results }: Outcome): string[][] {
  const ran = (name: string) => results.find((result) => result.name === name && !result.interrupted);
  const shown = (...steps: string[]) => {
    if (!steps.every(ran)) return 'not tried';
    const failed = steps.filter((name) => !isPassed(ran(name)));
    return failed.length === 0 ? 'yes' : `see ${failed.join(', ')}`;
  };
  const only = (option: boolean | undefined, answer: string) => (option ? answer : 'not tried');
  const log = results.map(({ applyLog }) => applyLog).join('\n');
  const longest = (type: string, verb: string) => {
    const seconds = longestOf(log, type, verb);
    // Terraform times its steps by the real clock.
    return seconds === undefined || options.simulate ? 'not measured' : duration(seconds);
  };
  const guests = results.flatMap(({ after }) => after?.guests ?? []);
  const free = guests.filter(({ role }) => role === NodeRole.CONTROL_PLANE).map(({ availableMiB }) => availableMiB);
  const hasLockError = /can't lock file|cfs-lock|VM is locked/.test(log);
  return [
    ['VMs made side by side start under OVMF, and Talos takes its address from cloud-init', shown('create')],
    ['Secure Boot keys enrol, and disks are sealed in the TPM', only(options.secureBoot, shown('create'))],
    ['A node boots from cold after an upgrade', shown('upgrade-talos', 'resize')],
    ['The same with sealed disks', only(options.secureBoot, shown('upgrade-talos', 'resize'))],
    ['A DHCP lease lasts through the install', only(options.dhcp, shown('add-worker'))],
    [
      'A takeover after a lost state leaves sealed disks readable',
      only(options.secureBoot, shown('lose-state', 'upgrade-talos-minor')),
    ],
    ['The Talos provider upgrades to the newest Talos minor', shown('upgrade-talos-minor')],
    [
      'Control planes with the default memory take an upgrade on the newest Kubernetes',
      shown('upgrade-kubernetes', 'upgrade-talos-minor'),
    ],
    ['Least memory available on a control plane after a step', free.length ? `${Math.min(...free)} MiB` : 'not tried'],
    ["A step failed at one of Proxmox's locks", log.trim() ? (hasLockError ? 'yes' : 'no') : 'not tried'],
    ["Longest download of an image, with the factory's build", longest('proxmox_download_file', 'Creation')],
    ['Longest creation of a VM', longest('proxmox_virtual_environment_vm', 'Creation')],
    ['Longest edit of a VM, with its restart', longest('proxmox_virtual_environment_vm', 'Modifications')],
    ['Bootstrap, which may take 10 minutes', longest('talos_machine_bootstrap', 'Creation')],
    ['Longest upgrade or edit of a node, whose drain may take 5 minutes', longest('talos_machine', 'Modifications')],
  ];
}

const TITLES = { passed: '✅ Passed', failed: '❌ Failed', interrupted: '⚠️ Interrupted' };
const CLEANUPS = {
  done: 'Nothing is left on the host.',
  failed: '**The cleanup failed.**',
  kept: 'The VMs were kept.',
};

export function renderReport(outcome: Outcome): string {
  const { options, versions, planned, results, cleanup } = outcome;
  const total = results.reduce((sum, { seconds }) => sum + seconds, 0);
  const failures = results.flatMap((result) =>
    checksOf(result).map((check) => {
      const codes = check === 'command' ? errorCodesIn(result.failures.command ?? '', result.applyLog) : [];
      return `- ${result.name}, \`${check}\`: ${CHECKS[check]}.${codes.length ? ` Codes: ${inCode(codes)}.` : ''}`;
    }),
  );
  const blocks = [
    `## ${TITLES[verdictOf(outcome)]}: a cluster's life on ${options.simulate ? 'the simulator' : 'a real host'}`,
    options.simulate && 'Times are simulated, and no answer below says anything about real Proxmox or Talos.',
    `${results.filter(isPassed).length} of ${planned.length} steps passed, in ${duration(total)} (minutes:seconds). ${CLEANUPS[cleanup]}`,
    table(
      ['Step', 'Result', 'Time', 'Longest outage', 'Control planes down', 'API servers down', 'Nodes restarted'],
      planned.map((step) =>
        stepRow(
          step,
          results.find(({ name }) => name === step),
        ),
      ),
    ),
    failures.join('\n'),
    table(['Question', 'Answer'], openQuestions(outcome)),
    table(
      ['Part', 'Version'],
      Object.entries(versions).map(([part, found]) => [
        part,
        [...new Set(found.map(versionIn))].join(', ') || 'unknown',
      ]),
    ),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
