import { unique } from '../../util/data';
import { isUnknown } from '../../util/tokens';
import { HelmReleaseProps } from '../resources/helm-release';
import { interpolate } from '../syntax';
import { readWhilePlanning } from './api';
import { FROZEN, Graph, TIMESTAMP } from './context';
import { ledger } from './ledger';

/** Without it the answer, and so the state, would hold each release's values. */
const METADATA_ONLY = { Accept: 'application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1' };

/** A name may be a token, which no key can hold. Such a release goes by its address. */
const keyOf = ({ address, namespace, name }: HelmReleaseProps): string =>
  [namespace, name].some(isUnknown) ? address : `${namespace}/${name}`;

function releaseLists(graph: Graph): string | never[] {
  const { releases, cluster, safety } = graph;
  if (releases.length === 0 || !cluster.safetyChecks) return [];
  const names = unique(releases.map(({ name }) => name)).sort();
  const selector = names.some(isUnknown) ? 'owner=helm' : `owner=helm,name in (${names.join()})`;
  const path = `/api/v1/secrets?labelSelector=${encodeURIComponent(selector)}`;
  const read = readWhilePlanning(graph, 'api_must_list_releases', path, safety.must_list_releases, METADATA_ONLY);
  return interpolate(`${read}[*].response_body`);
}

/** The variable of ../safety/claims.tf. */
function claimedReleases(graph: Graph): string {
  const { blocks, names, safety } = graph;
  const change = `${names.claimedChange}.input`;
  blocks.add(names.claimedChange, {
    input: { at: interpolate('plantimestamp()'), asked: interpolate(safety.unlisted_releases) },
    triggers_replace: interpolate(`${names.addons}.id`),
    lifecycle: FROZEN,
  });
  return ledger(graph, {
    records: names.claimed,
    marks: names.claimedAsked,
    wanted: `{ for key in keys(${safety.releases}) : key => "" }`,
    asked: `setsubtract(${change}.asked, keys(${safety.releases}))`,
    change: `${change}.at`,
  });
}

/** The variables of ../safety/releases.tf and claims.tf. */
export function releaseVariables(graph: Graph) {
  const { blocks, names, releases } = graph;
  const byKey = <T>(value: (release: HelmReleaseProps) => T) =>
    Object.fromEntries(releases.map((release) => [keyOf(release), value(release)]));
  // These wait for nothing, so they exist long before the first install starts.
  blocks.add(names.releases, {
    ...TIMESTAMP,
    for_each: { any: '', ...byKey(() => '') },
  });
  return {
    releases: byKey(({ namespace, name, replacesOthers = false }) => ({
      namespace,
      name,
      replaces_others: replacesOthers,
    })),
    releases_recorded_at: interpolate(`{ for key, record in ${names.releases} : key => record.input }`),
    release_secret_lists: releaseLists(graph),
    claimed_releases: claimedReleases(graph),
  };
}
