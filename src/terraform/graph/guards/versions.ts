import { KUBERNETES_LEAD, minorOf } from '../../../talos/versions';
import { interpolate, nobody, Rule } from '../../syntax';
import { TAG } from '../../tags';
import { Graph } from '../context';

export function versionRules({ names: { local }, cluster }: Graph): Rule[] {
  const kubernetes = minorOf(cluster.kubernetesVersion);
  const talos = `${local('nodes')}[name].talos`;
  // A VM whose tag was removed by hand passes.
  const where = (test: string, shown = 'name') =>
    `distinct([for name, vm in ${local('staying')} : ${shown} if ${local('live')} && try(${test}, false)])`;
  const unfinished = (wanted: string | number, tag: string, found: string) =>
    `(${wanted} == ${found} + 1 && !contains(${local('finished')}, "${tag}${interpolate(found)}"))`;
  const running = (field: string) => `"1.${interpolate(`vm.${field}`)}"`;
  return [
    nobody(
      'talos-step',
      where(
        `abs(${talos} - vm.talos) > 1`,
        `"${interpolate('name')} from 1.${interpolate('vm.talos')} to 1.${interpolate(talos)}"`,
      ),
      (moves) => `Talos moves one minor at a time, and this deploy takes ${moves}. Deploy each minor in between.`,
    ),
    nobody(
      'kubernetes-step',
      where(`${kubernetes} > vm.kubernetes + 1`, running('kubernetes')),
      (from) =>
        `Kubernetes moves one minor at a time, and this deploy goes from ${from} to 1.${kubernetes}. Deploy each minor in between.`,
    ),
    // After a failed upgrade Talos would not even be asked, and the next config edit would downgrade the API servers.
    nobody(
      'kubernetes-downgrade',
      where(`${kubernetes} < vm.kubernetes`, running('kubernetes')),
      (from) =>
        `Kubernetes cannot go back from ${from} to 1.${kubernetes}. Put that version back, and finish its upgrade if it stopped. Only if no node has begun it, deploy this edit alone with safetyChecks: false.`,
    ),
    nobody(
      'kubernetes-before-talos',
      where(`${kubernetes} > vm.talos + ${KUBERNETES_LEAD.most}`, running('talos')),
      (from) =>
        `Kubernetes is upgraded first, and Talos ${from} cannot run 1.${kubernetes}. Deploy the newer Talos, then the newer Kubernetes.`,
    ),
    nobody(
      'upgrade-unfinished',
      where(
        `${unfinished(talos, TAG.talos, 'vm.talos')} || ${unfinished(kubernetes, TAG.kubernetes, 'vm.kubernetes')}`,
      ),
      (nodes) =>
        `The last upgrade did not finish, so ${nodes} might skip a minor. Put the versions of that deploy back and finish it first.`,
    ),
    // A new node starts on the new version, and a kubelet may not be newer than the API server.
    nobody(
      'new-node-with-upgrade',
      `[for name in ${local('newborn')} : name if length(${where(`${kubernetes} != vm.kubernetes && vm.kubernetes != null`)}) > 0]`,
      (nodes) =>
        `${nodes} would start on Kubernetes 1.${kubernetes} before the cluster runs it. Upgrade in one deploy, and add or rebuild nodes in another.`,
    ),
  ];
}
