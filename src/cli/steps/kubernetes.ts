// What Terraform cannot do in Kubernetes.
import { NODES } from '../clients/kubernetes';
import { Project } from '../observe/project';
import { Step } from '../route/steps';

export async function deleteNodes(project: Project, { cluster, nodes }: Step<'deleteNodes'>): Promise<void> {
  for (const name of nodes) {
    await project.cluster(cluster).kubernetes.change({ method: 'DELETE', path: `${NODES}/${name}` });
    project.context.out(`Deleted the Node ${name} from Kubernetes.\n`);
  }
}

/** The patch replaces the whole list, so it must fail if someone else has changed the Node meanwhile. */
export async function setTaints(project: Project, step: Step<'setTaints'>): Promise<void> {
  const { cluster, node, taints, resourceVersion } = step;
  await project.cluster(cluster).kubernetes.patchNode(node, { metadata: { resourceVersion }, spec: { taints } });
  project.context.out(`Set the taints of ${node}.\n`);
}

export async function clearRelease(project: Project, { cluster, pending }: Step<'clearRelease'>): Promise<void> {
  const path = `/api/v1/namespaces/${pending.namespace}/secrets/${pending.secret}`;
  await project.cluster(cluster).kubernetes.change({ method: 'DELETE', path });
  project.context.out(`Cleared the unfinished revision of ${pending.release}.\n`);
}
