// Judges one step by what was seen before, during and after it. A problem's text may name nodes, so it stays local.
import { has, NodeReport } from '../../src/cli/report/report';
import { NodeRole } from '../../src/model/enums';
import { WantedNode } from '../../src/contract/metadata';
import { Mapping } from '../../src/util/data';
import { budgetRules, differing, failing, naming, servingRules } from '../support/rules';
import { Availability } from './probe';
import { Step } from './steps';
import { Guest, Survey } from './survey';

/** Talos may take a minute to move the VIP. */
const OUTAGE_SECONDS = 90;

/** What it means if a check fails. */
export const CHECKS = {
  command: 'A command failed, or the cluster did not answer afterwards',
  outage: `The VIP took no write for over ${OUTAGE_SECONDS} seconds`,
  'control-planes-down': 'More than one control plane was down',
  'empty-plan': 'The next plan was not empty',
  'etcd-members': "etcd's members were not the control planes",
  ready: "Kubernetes's Nodes were not the program's, or one was not Ready",
  token: 'The service-account token of the first step was refused',
  data: 'A ConfigMap did not hold what was written before the step',
  restarts: 'Other nodes restarted than `preview` announced, or than the step needs',
  replaced: 'Other nodes got a new VM than `preview` announced, or than the step needs',
  effect: "A node did not have the program's versions, size or boot mode",
  leftovers: 'A VM or an ISO was left after the destroy',
};

export type Check = keyof typeof CHECKS;
export type Failures = Partial<Record<Check, string>>;

export interface Evidence {
  readonly step: Step;
  readonly props: Mapping;
  readonly program: WantedNode[];
  /** Absent for a step without a preview. */
  readonly announced?: NodeReport[];
  readonly before?: Survey;
  readonly after: Survey;
  readonly availability?: Availability;
  readonly secondPlanEmpty: boolean;
}

const names = (nodes: { name: string }[]) => nodes.map(({ name }) => name);
/** Firmware and kernel keep some memory, and the system disk has other partitions. */
const [MEMORY_SHARE, PARTITIONS_GIB] = [0.8, 5];

function shortfalls({ program, props, after }: Evidence): string[] {
  return program.flatMap(({ name, talosVersion, cpuCores, memoryMiB = 0, diskGiB = 0 }) => {
    const guest = after.guests.find((each) => each.name === name);
    if (!guest) return [`${name} is not in the state`];
    const kubelet = after.nodeObjects.find((each) => each.name === name)?.kubeletVersion;
    const isSealed = props.encryptDisks === true;
    const holds = {
      [`Talos ${guest.talosVersion}`]: guest.talosVersion === talosVersion,
      [`kubelet ${kubelet}`]: kubelet === `v${String(props.kubernetesVersion)}`,
      [`${guest.cpuCores} cores`]: guest.cpuCores === cpuCores,
      [`${guest.memoryMiB} MiB`]: guest.memoryMiB >= memoryMiB * MEMORY_SHARE,
      [`${guest.ephemeralGiB.toFixed(1)} GiB of EPHEMERAL`]: guest.ephemeralGiB >= diskGiB - PARTITIONS_GIB,
      'no Secure Boot': guest.secureBoot || !isSealed,
      'no encryption': guest.encrypted || !isSealed,
    };
    return Object.keys(holds).flatMap((what) => (holds[what] ? [] : `${name} has ${what}`));
  });
}

/** Among the nodes that were there before and after. */
export function changesOf({ before, after }: Pick<Evidence, 'before' | 'after'>) {
  const those = (test: (old: Guest, now: Guest) => boolean) =>
    names(after.guests.filter((now) => before?.guests.some((old) => old.name === now.name && test(old, now))));
  return {
    replaced: those((old, now) => old.uuid !== now.uuid),
    restarted: those((old, now) => old.uuid === now.uuid && old.bootId !== now.bootId),
  };
}

export function judge(evidence: Evidence): Failures {
  const { step, program, announced, before, after, availability, secondPlanEmpty } = evidence;
  const { replaced, restarted } = changesOf(evidence);
  const controlPlanes = names(program.filter(({ role }) => role === NodeRole.CONTROL_PLANE));
  const { longestOutage = 0, maxControlPlanesDown = 0 } = step.isOutage ? {} : (availability ?? {});
  const shared = servingRules(
    {
      ...{ secondPlanEmpty, replaced, maxControlPlanesDown, tokensValid: after.tokensValid },
      staleEtcdMembers: after.etcdMembers.filter((name) => !controlPlanes.includes(name)),
      notReady: names(after.nodeObjects.filter(({ isReady }) => !isReady)),
    },
    controlPlanes.filter((_, i) => step.replaces?.includes(i + 1)),
  );
  const rebooting = announced?.filter(
    ({ name, reboot }) => reboot === 'yes' || (reboot === 'maybe' && restarted.includes(name)),
  );
  const rebuilt = announced?.filter((node) => has(node, 'replaced'));
  const unlikePreview = (what: string, found: string[], expected?: NodeReport[]) =>
    expected !== undefined && differing(`${what}, against the preview`, found, names(expected));
  return failing<Check>({
    ...shared,
    ...budgetRules({ maxControlPlanesDown }),
    outage: longestOutage > OUTAGE_SECONDS && `the VIP took no write for ${longestOutage} seconds`,
    'etcd-members': shared['etcd-members'] || differing('members of etcd', after.etcdMembers, controlPlanes),
    ready: shared.ready || differing('Nodes in Kubernetes', names(after.nodeObjects), names(program)),
    restarts:
      unlikePreview('restarted', restarted, rebooting) ||
      differing('restarted', restarted, step.restarts ? names(program).filter((name) => !replaced.includes(name)) : []),
    replaced: shared.replaced || unlikePreview('got a new VM', replaced, rebuilt),
    data: before !== undefined && after.marker !== step.name && `the ConfigMap holds ${after.marker ?? 'nothing'}`,
    effect: naming('unlike the program', shortfalls(evidence)),
  });
}
