import { ITerraformDependable, Lazy } from 'cdktf';
import { asYaml } from '../../terraform/escape';
import { PodSecurityLevel, ReleaseOptions } from '../options';
import { addonPath, refuseAddon } from '../props';
import { objectsChart, objectValues } from './objects-chart';
import { Manifest } from './read';
import { ReleaseScope, SYSTEM_NAMESPACE } from './release-scope';

export const DEFAULT_NAMESPACE = 'default';
const ALWAYS_THERE = [DEFAULT_NAMESPACE, SYSTEM_NAMESPACE, 'kube-public', 'kube-node-lease'];

/** The first add-on that gives the namespace a level. Add-ons that share a namespace must all give it the same. */
const levelSetter = (releases: ReleaseScope, namespace: string) =>
  releases.ofCluster().find(({ podSecurity }) => podSecurity?.namespace === namespace);

function setLevel(releases: ReleaseScope, namespace: string, level: PodSecurityLevel): void {
  const other = levelSetter(releases, namespace);
  const set = other?.podSecurity?.level;
  if (other && set !== level) {
    const path = addonPath(releases.id, 'podSecurity');
    const reason = `differs from ${set}, which the add-on ${other.id} gives the namespace ${namespace}`;
    const fix = 'use one level, or two namespaces';
    refuseAddon(releases.id, [{ code: 'pod-security-conflict', path, value: level, reason, fix }]);
  }
  releases.podSecurity = { namespace, level };
}

/**
 * Installs what must exist before the main release: namespaces and CRDs. Deleting either deletes all that is in it,
 * whoever made it, so they stay when the release goes, and are adopted when it comes back.
 */
export function installBase(
  releases: ReleaseScope,
  options: ReleaseOptions,
  given: Manifest[] = [],
): ITerraformDependable[] {
  const { namespace = DEFAULT_NAMESPACE, createNamespace = true, podSecurity, timeoutMinutes } = options;
  if (podSecurity) setLevel(releases, namespace, podSecurity);

  const wanted = podSecurity !== undefined || (createNamespace && !ALWAYS_THERE.includes(namespace));
  const isGiven = given.some(({ kind, name }) => kind === 'Namespace' && name === namespace);
  const content = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } };
  const objects = wanted && !isGiven ? [{ kind: 'Namespace', name: namespace, content }, ...given] : given;
  if (objects.length === 0) return [];

  const namespaces = objects.filter(({ kind }) => kind === 'Namespace').map(({ name }) => name);
  const podSecurities = Lazy.anyValue({
    produce: () =>
      Object.fromEntries(namespaces.map((name) => [name, levelSetter(releases, name)?.podSecurity?.level])),
  });
  const keys = objects.map(({ kind, name }) => `${kind}/${name}`);
  const sameStage = releases.ofCluster().filter(({ stage }) => stage === releases.stage);
  // Two releases that run at once would both find a shared object missing, and one would fail to create it.
  const earlier = sameStage.flatMap(({ base }) => (base?.objects.some((key) => keys.includes(key)) ? base : []));
  const release = releases.install({
    ...objectsChart(releases.scope),
    part: 'base',
    name: releases.nameFor('base'),
    namespace: SYSTEM_NAMESPACE,
    values: [asYaml({ keep: true, podSecurity: podSecurities }), objectValues(objects)],
    dependsOn: earlier.map((base) => base.release),
    takeOwnership: true,
    // The main release needs the API server to serve the CRDs.
    wait: true,
    timeoutMinutes,
  });
  releases.base = { release, objects: keys };
  return [release];
}
