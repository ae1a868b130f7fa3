import { ITerraformDependable, Lazy } from 'cdktf';
import { asYaml } from '../../terraform/escape';
import { PodSecurityLevel, ReleaseOptions } from '../options';
import { pathOf, refuseAddon } from '../props';
import { objectsChart, objectValues } from './objects-chart';
import { Manifest } from './read';
import { Register, ReleaseScope, SYSTEM_NAMESPACE } from './release-scope';

export const DEFAULT_NAMESPACE = 'default';
const ALWAYS_THERE = [DEFAULT_NAMESPACE, SYSTEM_NAMESPACE, 'kube-public', 'kube-node-lease'];

const levels = new Register<{ namespace: string; level: PodSecurityLevel }>();
const bases = new Register<{ release: ITerraformDependable; holds: string[] }>();

/** Add-ons may share a namespace, and must then all write the same level. */
const levelOf = (site: ReleaseScope, namespace: string) =>
  levels.beside(site).find((entry) => entry.namespace === namespace);

function setLevel(site: ReleaseScope, namespace: string, level: PodSecurityLevel): void {
  const other = levelOf(site, namespace);
  if (other && other.level !== level) {
    const path = pathOf(site.id, 'podSecurity');
    const reason = `differs from ${other.level}, which the add-on ${other.site.id} gives the namespace ${namespace}`;
    const fix = 'use one level, or two namespaces';
    refuseAddon(site.id, [{ code: 'pod-security-conflict', path, value: level, reason, fix }]);
  }
  levels.add(site, { namespace, level });
}

/**
 * Installs what must exist before the main release: namespaces and CRDs. Deleting either deletes all that is in it,
 * whoever made it, so they stay when the release goes, and are adopted when it comes back.
 */
export function installBase(
  site: ReleaseScope,
  options: ReleaseOptions,
  given: Manifest[] = [],
): ITerraformDependable[] {
  const { namespace = DEFAULT_NAMESPACE, createNamespace = true, podSecurity, timeoutMinutes } = options;
  if (podSecurity) setLevel(site, namespace, podSecurity);

  const wanted = podSecurity !== undefined || (createNamespace && !ALWAYS_THERE.includes(namespace));
  const isGiven = given.some(({ kind, name }) => kind === 'Namespace' && name === namespace);
  const content = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } };
  const objects = wanted && !isGiven ? [{ kind: 'Namespace', name: namespace, content }, ...given] : given;
  if (objects.length === 0) return [];

  const namespaces = objects.filter(({ kind }) => kind === 'Namespace').map(({ name }) => name);
  const podSecurities = Lazy.anyValue({
    produce: () => Object.fromEntries(namespaces.map((name) => [name, levelOf(site, name)?.level])),
  });
  const holds = objects.map(({ kind, name }) => `${kind}/${name}`);
  const stageOf = ({ context }: ReleaseScope) => context.dependsOn[0];
  // Side by side, two releases would both find an object missing, and one would fail to make it.
  const rivals = bases
    .beside(site)
    .filter((base) => stageOf(base.site) === stageOf(site) && base.holds.some((key) => holds.includes(key)));
  const release = site.install({
    ...objectsChart(site.scope),
    part: 'base',
    name: site.nameFor('base'),
    namespace: SYSTEM_NAMESPACE,
    values: [asYaml({ keep: true, podSecurity: podSecurities }), objectValues(objects)],
    dependsOn: rivals.map((base) => base.release),
    takeOwnership: true,
    // For the CRDs to be served.
    wait: true,
    timeoutMinutes,
  });
  bases.add(site, { release, holds });
  return [release];
}
