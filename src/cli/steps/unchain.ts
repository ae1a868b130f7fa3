import { clusterNames } from '../../contract/addresses';
import { NodeRole } from '../../model/enums';
import { itemsOf } from '../../util/data';
import { Project } from '../observe/project';
import { addressOf } from '../system/state';

/**
 * Terraform destroys in the order that the state has, whatever the stack says. Afterwards the workers still go before
 * the control planes. If the destroy stops, the next plan of the stack writes their order into the state again.
 */
export async function unchainWorkers(project: Project): Promise<void> {
  const { state, terraform, clusters } = project;
  const vms = clusters.flatMap(({ wanted, recorded }) =>
    recorded.nodes.flatMap(({ name, role }) => (role === NodeRole.WORKER ? clusterNames(wanted.id).node(name).vm : [])),
  );
  const workers = new Set(vms);
  for (const resource of state.file.resources.filter((each) => !each.module && workers.has(addressOf(each)))) {
    for (const instance of resource.instances) {
      instance.dependencies = itemsOf(instance.dependencies).filter((address) => !workers.has(String(address)));
    }
  }
  await terraform.pushState(state);
  await project.reload();
}
