import { minorOf } from '../../talos/versions';
import { nodeName, versionOf, VM } from '../addresses';
import { at, textOf } from '../json';
import { configOf, diff, Edit, keysOf } from './config-diff';
import { Change, ClusterPlan, Member, Plan } from './plan';
import { NodeReport, Reboot, Step, worst } from './report';
import { isGated, vmOutcome } from './vm-steps';

/** A node's report, with what must not be printed. */
export interface NodeOutcome extends NodeReport {
  readonly vm?: Change;
  readonly machine?: Change;
  readonly edits: Edit[];
  readonly notes: string[];
  readonly removedDisks: string[];
  /** Whether Proxmox restarts the VM, and if so whether it waits for a health gate. */
  readonly restart?: 'gated' | 'ungated';
}

/** No provider deletes a Node, which is named after the first label of the hostname. */
function deletionNote({ changes, stem }: ClusterPlan, { name }: Member): string {
  const record = changes.find(({ address }) => address === `terraform_data.${stem}nodes["${name}"]`);
  const [node] = (textOf(at(record?.before, 'input', 'hostname')) ?? name).split('.');
  return `after the deploy, run "kubectl delete node ${node}", or Kubernetes cannot be upgraded`;
}

export function nodeOutcome(plan: Plan, cluster: ClusterPlan, member: Member, newKubernetes: boolean): NodeOutcome {
  const name = nodeName(cluster.id, member.name);
  const vm = cluster.find(VM, name);
  const machine = cluster.find('talos_machine', name);
  const only = (...steps: Step[]): NodeOutcome => ({ ...member, ...NO_CHANGE, vm, machine, steps, removedDisks: [] });
  if (vm?.action === 'delete') {
    const notes = cluster.after ? [deletionNote(cluster, member)] : [];
    return { ...only({ kind: 'removed' }), notes };
  }
  if (vm?.action === 'forget') return only({ kind: 'forgotten' });
  if (vm?.action === 'create' || vm?.action === 'replace') {
    const version = machine?.show('after', ['image'], (image) => versionOf(String(image)) ?? 'its image');
    const subject = `on ${vm.show('after', ['node_name'])}${version ? ` with Talos ${version}` : ''}`;
    return only({ kind: vm.action === 'create' ? 'created' : 'replaced', subject });
  }

  const drifted = plan.drift.some(
    (each) => each.address === machine?.address && each.differs('machine_configuration_hash'),
  );
  const talos = machine?.action === 'update' ? machineOutcome(machine, drifted) : NO_CHANGE;
  const upgraded = talos.steps.some(({ kind }) => kind === 'upgraded');
  const proxmox = vm?.action === 'update' ? vmOutcome(vm, upgraded) : { ...NO_CHANGE, removedDisks: [] };
  const first = cluster.find('talos_machine_configuration_apply', name);
  // A deploy that stopped halfway leaves a VM whose Talos is in any state.
  const resumed = [machine, first].some((each) => each?.action === 'create' || each?.action === 'replace');
  const resets = machine?.destroys && machine.show('before', ['on_destroy', 'reset']) === 'true';
  return {
    ...only(
      ...proxmox.steps,
      ...(resets ? [{ kind: 'reset' } as const] : []),
      ...(resumed ? [{ kind: 'configured' } as const] : []),
      ...talos.steps,
      ...(newKubernetes ? [{ kind: 'updated', subject: 'kubelet' } as const] : []),
    ),
    reboot: worst(proxmox.reboot, talos.reboot, resumed ? 'maybe' : 'no'),
    edits: talos.edits,
    notes: [...(proxmox.notes ?? []), ...talos.notes],
    removedDisks: proxmox.removedDisks,
    restart: vm && proxmox.reboot !== 'no' ? (isGated(vm) ? 'gated' : 'ungated') : undefined,
  };
}

export interface MachineOutcome {
  readonly steps: Step[];
  readonly reboot: Reboot;
  readonly edits: Edit[];
  /** Each follows the names of the nodes that it is true of. */
  readonly notes: string[];
}

/** Up to this minor, Talos reboots for an edit under `machine` that is not listed here. Later it never does. */
const LAST_REBOOTING_MINOR = 13;
const IMMEDIATE =
  `acceptedCAs ca certSANs controlPlane install kernel kubelet logging network nodeAnnotations nodeLabels
  nodeTaints pods registries seccompProfiles sysctls sysfs time`.split(/\s+/);
const IMMEDIATE_FEATURES = [
  'hostDNS',
  'imageCache',
  'kubePrism',
  'kubernetesTalosAPIAccess',
  'nodeAddressSortAlgorithm',
];

const KUBERNETES_IMAGE =
  /^(machine\.kubelet|cluster\.(apiServer|controllerManager|scheduler|proxy)|Kube(let|APIServer|ControllerManager|Scheduler|Proxy)Config)\.image$/;

export const NO_CHANGE: MachineOutcome = { steps: [], reboot: 'no', edits: [], notes: [] };

/** What an update of `talos_machine` does: it upgrades first, and then sends the config. */
export function machineOutcome(machine: Change, drifted: boolean): MachineOutcome {
  const config = configOutcome(machine, drifted);
  if (!machine.mayDiffer('image')) return config;
  const { from, to } = machine.fromTo(['image'], (image) => versionOf(String(image)) ?? 'an image without a version');
  const maybe = machine.isUnknown('image') || undefined;
  const step: Step =
    from === to ? { kind: 'upgraded', subject: `to another image of ${to}` } : { kind: 'upgraded', from, to, maybe };
  return { ...config, steps: [step, ...config.steps], reboot: worst(maybe ? 'maybe' : 'yes', config.reboot) };
}

function configOutcome(machine: Change, drifted: boolean): MachineOutcome {
  // The hash is what makes the provider send a config. It is blind to the Kubernetes version.
  if (!machine.mayDiffer('machine_configuration_hash')) return NO_CHANGE;
  const version = versionOf(textOf(machine.after.image));
  const canReboot = version === undefined || minorOf(version) <= LAST_REBOOTING_MINOR;
  const unsure = (step: Step, note: string, edits: Edit[] = []): MachineOutcome => ({
    steps: [step],
    reboot: canReboot ? 'maybe' : 'no',
    edits,
    notes: [note],
  });
  if (machine.isUnknown('machine_configuration')) {
    return unsure({ kind: 'reconfigured', maybe: true }, 'the config is known only at apply, so there is no diff');
  }
  const [before, after] = [
    configOf(machine.before.machine_configuration),
    configOf(machine.after.machine_configuration),
  ];
  if (!before || !after) return unsure({ kind: 'reconfigured' }, 'the plan holds no config that can be compared');

  const repository = (config: unknown, { path }: Edit) => textOf(at(config, ...path))?.replace(/:[^:/]*$/, '');
  const isTagOnly = (edit: Edit) =>
    KUBERNETES_IMAGE.test(edit.path.join('.')) && repository(before, edit) === repository(after, edit);
  const all = diff(before, after);
  const edits = all.filter((edit) => !isTagOnly(edit));
  const steps: Step[] = [{ kind: 'reconfigured' }];
  const atBoot = edits.some(isReadAtBoot);
  const notes =
    drifted || all.length === 0
      ? [
          'the running config differs from the last one deployed, in ways that the plan does not show, and is overwritten',
        ]
      : [];
  if (!atBoot) return { steps, edits, notes, reboot: canReboot && notes.length > 0 ? 'maybe' : 'no' };
  if (!canReboot) {
    const note = `Talos ${version} never reboots for a config, so part of this edit may wait for the next boot; edit rebootRevision in a later deploy`;
    return { steps, edits, reboot: 'no', notes: [...notes, note] };
  }
  return {
    steps,
    edits,
    reboot: version ? 'yes' : 'maybe',
    notes: [...notes, 'Talos reboots for this config edit, without a drain'],
  };
}

const API_SERVER_SETTING = /^(cluster\.(apiServer|controlPlane)|KubeAPIServerConfig)\b/;

export const restartsApiServer = ({ path }: Edit): boolean => API_SERVER_SETTING.test(path.join('.'));

function isReadAtBoot({ path }: Edit): boolean {
  const [root, field = '', feature = ''] = keysOf(path);
  if (root !== 'machine') return root === 'persist' || root === 'version';
  return field === 'features' ? !IMMEDIATE_FEATURES.includes(feature) : !IMMEDIATE.includes(field);
}
