// Asks Proxmox about the VMs that a plan edits or deletes.
import { clusterNames } from '../../contract/addresses';
import { TAGS } from '../../contract/tags';
import { itemsOf } from '../../util/data';
import { Reading, reading } from '../context';
import { Observed } from '../observe/observe';
import { Project } from '../observe/project';
import { factsOf, VmFacts } from '../observe/vm-facts';
import { Judge } from '../report/analyse';
import { ClusterPlan } from '../report/cluster-plan';
import { NodeOutcome } from '../report/node-changes';
import { refusal, Risk } from '../report/report';
import { fateOf, isAtStake, vmRisks } from '../route/vm-risks';
import { Plan } from '../system/plan';

/** By the VM's address. Where Proxmox lists nothing, only a kept disk is reason enough to stop. */
async function factsAtStake(project: Project, clusters: Observed[], { changes }: Plan) {
  const atStake = new Map(changes.filter(isAtStake).map((change) => [change.address, change]));
  const facts = new Map<string, Reading<VmFacts>>();
  for (const { wanted, nodes } of clusters) {
    const proxmox = project.cluster(wanted.id).proxmox.askingOnce();
    for (const { name, vm } of nodes) {
      const address = clusterNames(wanted.id).node(name).vm;
      const change = atStake.get(address);
      if (!change) continue;
      const { value: guest, unknown } = vm;
      if (guest?.owner === 'this-state') facts.set(address, await reading(() => factsOf(proxmox, guest)));
      if (unknown && change.destroys && itemsOf(change.before.tags).some(TAGS.kept.matches)) {
        facts.set(address, { unknown });
      }
    }
  }
  return facts;
}

/** With `-refresh=false`, a plan still takes the VM at a node's ID for the one that the state recorded. */
function unrefreshed({ id, stateTags }: ClusterPlan, nodes: NodeOutcome[], clusters: Observed[]): Risk[] {
  const seen = clusters.find(({ wanted }) => wanted.id === id);
  return nodes.flatMap(({ name, vm }) => {
    const guest = seen?.nodes.find((node) => node.name === name)?.vm.value;
    const looksOwn = itemsOf(vm?.before.tags).some((tag) => stateTags.includes(String(tag)));
    if (guest?.owner !== 'foreign' || !looksOwn || vm?.action === 'none') return [];
    const cause = `${name}: its VM ID ${guest.id} now belongs to "${guest.name}", which this plan does not know.`;
    return refusal('foreign-vm', cause, 'Plan again, without -refresh=false.');
  });
}

/** A judge that also knows what Proxmox would refuse or forget. */
export async function withVmRisks(judge: Judge, project: Project, seen: Observed[], plan: Plan): Promise<Judge> {
  const facts = await factsAtStake(project, seen, plan);
  return (cluster, nodes) => {
    const { risks, notes } = judge(cluster, nodes);
    const allowed = seen.find(({ wanted }) => wanted.id === cluster.id)?.wanted.allowDataLoss;
    const ofVms = nodes.flatMap((node) => {
      const known = facts.get(node.vm?.address ?? '');
      const mayLoseData = !cluster.after || allowed?.includes(node.name);
      return known ? vmRisks(node.name, { ...fateOf(node), mayLoseData }, known) : [];
    });
    const isKnown = risks.some(({ code }) => code === 'foreign-vm');
    return { risks: [...risks, ...ofVms, ...(isKnown ? [] : unrefreshed(cluster, nodes, seen))], notes };
  };
}
