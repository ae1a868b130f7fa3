// A plan asks the control planes whether they can spare a node. A saved plan may be applied long after they answered.
import { sha256 } from '../../contract/identity';
import { TAGS } from '../../contract/tags';
import { buildOf } from '../../spec/node';
import { assertionOf, AT_APPLY, conditionOf, interpolate, onlyIf } from '../syntax';
import { Graph } from './context';

const PLAN_MINUTES = 15;
const TOO_OLD = {
  code: 'plan-too-old',
  message: `This plan takes a node down, and is over ${PLAN_MINUTES} minutes old. Plan again.`,
} as const;

/** It depends on nothing, so Terraform evaluates it as the apply starts. */
const isFresh = ({ blocks, names }: Graph): string =>
  blocks.local(
    `local.${names.part('plan_is_fresh')}`,
    interpolate(`timecmp(timestamp(), timeadd(plantimestamp(), "${PLAN_MINUTES}m")) < 0`),
  );

/** Without addresses, Proxmox can still tell which VMs run. Returns what the first VM waits for. */
export function checkBeforeRestarts(graph: Graph): string {
  const { blocks, names, safety } = graph;
  const running = '[for vm in self.vms : vm.vm_id if vm.status == "running"]';
  const stopped = `[for name, id in ${safety.running_members} : name if !contains(${running}, id)]`;
  const stillRun = conditionOf({
    code: 'stopped-since-plan',
    condition: `length(${stopped}) == 0`,
    message:
      `${interpolate(`join(", ", ${stopped})`)} has stopped since the plan, so a restart could cost etcd its quorum. ` +
      'Start it, and deploy again.',
  });
  return blocks.add(`data.proxmox_virtual_environment_vms.${names.part('before_resize')}`, {
    count: onlyIf(safety.any_restart),
    tags: interpolate(`${AT_APPLY} ? [${safety.state_tag}] : []`),
    lifecycle: { postcondition: [conditionOf({ ...TOO_OLD, condition: isFresh(graph) }), stillRun] },
  });
}

/**
 * A local that fails in an old plan that deletes a running VM. resources/providers.ts makes each deletion wait for it.
 * It can use no record and no read of the apply, since Terraform puts those after the deletion.
 */
export function checkBeforeDeletions(graph: Graph): void {
  const { blocks, names, safety, cluster, nodes } = graph;
  const builds = nodes.map((node) => [node.vmId.value, TAGS.hardware.of((buildOf(node) || sha256('')).slice(0, 4))]);
  const wanted = blocks.local(`local.${names.part('build_tags')}`, Object.fromEntries(builds));
  const own = `lookup(${wanted}, vm.vm_id, "none")`;
  const isOtherBuild = `startswith(tag, "${TAGS.hardware.start}") && !startswith(tag, ${own})`;
  const runs = `vm.status == "running" && contains(vm.tags, "${TAGS.cluster.of(cluster.prefix)}")`;
  const goes = `${runs} && anytrue([for tag in vm.tags : ${isOtherBuild}])`;
  const deletes = cluster.safetyChecks ? `anytrue([for vm in ${safety.listed_vms} : ${goes}])` : 'false';
  blocks.local(names.beforeDeletion, assertionOf({ ...TOO_OLD, condition: `!${deletes} || ${isFresh(graph)}` }));
}
