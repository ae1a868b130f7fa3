// The steps that need no edit of the program.
import { CommandError } from '../../src/cli/context';
import { ClusterStatus } from '../../src/cli/route/status';
import type { StepContext } from './steps';

/** A problem is an exit code that fails the step. A fact that is missing is not, so this looks for those. */
export async function askStatus({ project }: StepContext): Promise<undefined> {
  const { clusters } = JSON.parse(await project.command('status', '--json')) as { clusters: ClusterStatus[] };
  const [{ nodes = [], etcd = undefined, certificates = [] } = {}] = clusters;
  const read = nodes.filter(({ host, talosVersion, kubernetesVersion }) => host && talosVersion && kubernetesVersion);
  if (read.length !== project.nodes.length || etcd?.spareControlPlanes !== 1 || certificates.length === 0)
    throw new CommandError(`status has not read the whole cluster: ${JSON.stringify(clusters)}`);
}

export async function rebootAll({ project }: StepContext): Promise<undefined> {
  await project.command('reboot', '--all', '--yes');
}

export async function turnOffAndOn({ project }: StepContext): Promise<undefined> {
  await project.command('shutdown', '--yes');
  await project.command('start', '--yes');
}
