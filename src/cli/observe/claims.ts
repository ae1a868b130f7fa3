// The volume claims that Helm deletes when it uninstalls their release.
import * as v from 'valibot';
import { Kubernetes, listOf } from '../clients/kubernetes';
import { dig } from '../system/json';
import { boundVolumes } from './storage';

const POLICY = 'helm.sh/resource-policy';

const Claim = v.object({
  metadata: v.object({
    name: v.string(),
    namespace: v.string(),
    deletionTimestamp: v.optional(v.string()),
    annotations: v.optional(v.record(v.string(), v.string()), {}),
    managedFields: v.optional(v.array(v.object({ manager: v.string(), fieldsV1: v.optional(v.unknown()) })), []),
  }),
});
type Metadata = v.InferOutput<typeof Claim>['metadata'];

/** An uninstall reads the policy from the chart's manifest, so one that was added by hand keeps nothing. */
const isKeptByHelm = ({ annotations, managedFields }: Metadata): boolean =>
  annotations[POLICY] === 'keep' &&
  managedFields.some(
    ({ manager, fieldsV1 }) => manager.includes('helm') && dig(fieldsV1, 'f:metadata', 'f:annotations', `f:${POLICY}`),
  );

/** A claim and its release, each as `namespace/name`, and the volume that Kubernetes deletes with the claim. */
export interface ReleaseClaim {
  readonly claim: string;
  readonly release: string;
  readonly volume: string;
}

/** Those of these releases whose data would go. One that someone has deleted already only waits for its pod. */
export async function claimsLostWith(kubernetes: Kubernetes, releases: string[]): Promise<ReleaseClaim[]> {
  const [volumes, claims] = await Promise.all([
    boundVolumes(kubernetes),
    kubernetes.get('/api/v1/persistentvolumeclaims', listOf(Claim)),
  ]);
  const volumeOf = new Map(volumes.filter(({ isRetained }) => !isRetained).map(({ claim, name }) => [claim, name]));
  return claims.flatMap(({ metadata }) => {
    const claim = `${metadata.namespace}/${metadata.name}`;
    const release = ['namespace', 'name'].map((key) => metadata.annotations[`meta.helm.sh/release-${key}`]).join('/');
    const volume = volumeOf.get(claim);
    const goes = releases.includes(release) && !metadata.deletionTimestamp && !isKeptByHelm(metadata);
    return goes && volume ? { claim, release, volume } : [];
  });
}
