import { unique } from '../../util/data';
import { isUnknown } from '../../util/tokens';
import { interpolate } from '../syntax';
import { readWhilePlanning } from './api';
import { Graph } from './context';

/** Without it the answer, and so the state, would hold each release's values. */
const METADATA_ONLY = { Accept: 'application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1' };

/** The variables of ../safety/releases.tf. */
export function releaseVariables(graph: Graph) {
  const { releases, cluster, safety } = graph;
  if (releases.length === 0 || !cluster.safetyChecks) return { releases: [], release_secret_lists: [] };
  const names = unique(releases.map(({ name }) => name)).sort();
  const selector = names.some(isUnknown) ? 'owner=helm' : `owner=helm,name in (${names.join()})`;
  const path = `/api/v1/secrets?labelSelector=${encodeURIComponent(selector)}`;
  const read = readWhilePlanning(graph, 'api_must_list_releases', path, safety.api_must_answer, METADATA_ONLY);
  return {
    releases: releases
      .map(({ namespace, name, replacesOthers = false }) => ({ namespace, name, replaces_others: replacesOthers }))
      .sort((a, b) => (`${a.namespace}/${a.name}` < `${b.namespace}/${b.name}` ? -1 : 1)),
    release_secret_lists: interpolate(`${read}[*].response_body`),
  };
}
