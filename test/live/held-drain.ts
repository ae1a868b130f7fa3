// A disruption budget that holds a drain: the deploy must stop with the node in service, and go on when told to.
import { CommandError, EXIT } from '../../src/cli/context';
import { PreviewReport } from '../../src/cli/report/report';
import { until } from '../../src/cli/steps/wait';
import { dig } from '../../src/cli/system/json';
import { NodeRole } from '../../src/model/enums';
import { DEPLOY } from './project';
import type { StepContext } from './steps';

const NAME = 'live-run-held';
const PODS = '/api/v1/namespaces/default/pods';
const BUDGETS = '/apis/policy/v1/namespaces/default/poddisruptionbudgets';
const MINUTES = 3;

export async function restartPastBudget({ project, workload }: StepContext) {
  const nodeName = project.nodes.find(({ role }) => role === NodeRole.WORKER)?.name;
  const metadata = { name: NAME, labels: { app: NAME } };
  const containers = [{ name: 'pause', image: 'registry.k8s.io/pause:3.10' }];
  const budget = { minAvailable: 1, selector: { matchLabels: metadata.labels } };
  await workload.ask({ method: 'POST', path: PODS, body: { metadata, spec: { nodeName, containers } } });
  await workload.ask({ method: 'POST', path: BUDGETS, body: { metadata, spec: budget } });
  // A budget does not hold a pod that has not started.
  await until(project.target, 'the pod to run', MINUTES, async () => {
    const healthy = dig(await workload.ask({ path: BUDGETS }), 'items', 0, 'status', 'currentHealthy');
    return healthy === 1 ? undefined : 'its budget does not count it';
  });

  project.edit({ rebootRevision: NAME, drainTimeoutMinutes: MINUTES });
  const { clusters } = JSON.parse(await project.command('preview', '--json', '--skip-synth')) as PreviewReport;
  const { code, all } = await project.attempt(...DEPLOY);
  const isCordoned = dig(await workload.ask({ path: `/api/v1/nodes/${nodeName}` }), 'spec', 'unschedulable');
  if (code === EXIT.ok || !all.includes(`default/${NAME} stays`) || isCordoned)
    throw new CommandError(`the budget did not stop the deploy with its node in service:\n${all.trim()}`);

  await project.command(...DEPLOY, '--ignore-budgets');
  await workload.ask({ method: 'DELETE', path: `${BUDGETS}/${NAME}` });
  project.edit({ drainTimeoutMinutes: undefined });
  return clusters.flatMap(({ nodes }) => nodes);
}
