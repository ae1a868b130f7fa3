// Edits that plain Terraform takes only one deploy at a time, in one run of the command.
import { PreviewReport } from '../../src/cli/report/report';
import { withApp } from '../support/app';
import { cp, REBUILT } from '../support/edits';
import { DEPLOY } from './project';
import type { StepContext } from './steps';

/** The second control plane is rebuilt. Then the others take another Talos and a resize with one restart each. */
export function deployInSteps({ project }: StepContext) {
  project.edit({ ...cp(2, REBUILT), cpuCores: 2, rebootRevision: 'routed', talosVersion: 'v1.13.8' });
  return withApp(
    project.folder,
    (outdir) => project.synth(project.props, outdir),
    async () => {
      const { clusters } = JSON.parse(await project.command('preview', '--json')) as PreviewReport;
      await project.command(...DEPLOY.filter((arg) => arg !== '--skip-synth'));
      return clusters.flatMap(({ nodes }) => nodes);
    },
  );
}
