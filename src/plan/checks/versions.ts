import { wasDropped } from '../input/dropped';
import { Problem } from '../problem';
import { At, ClusterPlan } from '../types';
import { KUBERNETES_LEAD, minorOf, NEWEST_TALOS_MINOR, OLDEST_TALOS_MINOR } from '../versions';

function checkKubernetes({ options, kubernetesVersion }: ClusterPlan, talos: At<string>): Problem[] {
  const minor = minorOf(talos.value);
  const [least, most] = [minor + KUBERNETES_LEAD.least, minor + KUBERNETES_LEAD.most];
  const wanted = minorOf(kubernetesVersion);
  if ((wanted >= least && wanted <= most) || wasDropped(options, 'kubernetesVersion')) return [];
  const isGuess = minor > NEWEST_TALOS_MINOR;
  const subject = options.kubernetesVersion ? '' : '(the default) ';
  return [
    {
      // For a newer Talos, the range is only carried forward from earlier ones.
      ...(isGuess ? { code: 'newer-version', warning: true } : { code: 'unsupported-version' }),
      path: 'kubernetesVersion',
      value: kubernetesVersion,
      reason: `${subject}${isGuess ? 'may not' : 'does not'} run on Talos ${talos.value}`,
      fix: `use 1.${least} to 1.${most}, or change ${talos.path}`,
    },
  ];
}

export function checkVersions(cluster: ClusterPlan, talos: At<string>): Problem[] {
  const minor = minorOf(talos.value);
  if (minor < OLDEST_TALOS_MINOR) {
    const fix = `use v1.${OLDEST_TALOS_MINOR}.0 or later`;
    return [{ code: 'unsupported-version', ...talos, reason: 'is older than the library supports', fix }];
  }
  const problems = checkKubernetes(cluster, talos);
  if (cluster.contract > minor) {
    problems.push({
      code: 'unsupported-version',
      path: 'configContract',
      value: `v1.${cluster.contract}`,
      reason: `is newer than Talos ${talos.value}, which cannot read it`,
      fix: `use v1.${minor}, or first raise ${talos.path}`,
    });
  }
  if (minor > NEWEST_TALOS_MINOR) {
    problems.push({
      code: 'newer-version',
      ...talos,
      reason:
        `is newer than Talos 1.${NEWEST_TALOS_MINOR}, the last that the library and its Talos provider know, ` +
        'so kubernetesVersion cannot change once a node runs it',
      fix: "update the library, or upgrade Kubernetes first and read that release's notes",
      warning: true,
    });
  }
  return problems;
}
