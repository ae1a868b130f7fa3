// What "whole" means to Rook's Ceph clusters. src/terraform/safety/storage.tf asks the same of a plain deploy.
import * as v from 'valibot';
import { groupBy } from '../../util/data';
import { Kubernetes, listOf } from '../clients/kubernetes';
import { Volume } from './volumes';

const API = '/apis/ceph.rook.io/v1';

/** Rook itself asks that all placement groups are clean. A warning of a crash or a late scrub says nothing of that. */
const HARMFUL_WARNING = /^(PG_(AVAILABILITY|DEGRADED|DAMAGED|\w+_FULL)|OBJECT_\w+|FS_DEGRADED|\w+_DOWN)$/;

const Metadata = v.object({ name: v.string(), namespace: v.string() });

const Health = v.object({
  health: v.optional(v.string(), 'unknown'),
  details: v.nullish(v.record(v.string(), v.unknown()), {}),
  lastChecked: v.optional(v.string(), ''),
});

const Cluster = v.object({ metadata: Metadata, status: v.optional(v.object({ ceph: v.optional(Health, {}) }), {}) });

const Osd = v.pipe(
  v.object({
    metadata: Metadata,
    spec: v.object({
      template: v.object({ spec: v.object({ nodeSelector: v.optional(v.record(v.string(), v.string()), {}) }) }),
    }),
    status: v.object({
      conditions: v.optional(
        v.array(v.object({ type: v.string(), status: v.string(), lastTransitionTime: v.nullish(v.string(), '') })),
        [],
      ),
    }),
  }),
  v.transform(({ metadata, spec, status }) => {
    const available = status.conditions.find(({ type }) => type === 'Available');
    return {
      namespace: metadata.namespace,
      // An OSD on a portable volume has no node of its own.
      node: spec.template.spec.nodeSelector['kubernetes.io/hostname'],
      isUp: available?.status === 'True',
      since: available?.lastTransitionTime ?? '',
    };
  }),
);
type Osd = v.InferOutput<typeof Osd>;

const Pool = v.object({
  failureDomain: v.optional(v.string()),
  replicated: v.optional(v.object({ size: v.optional(v.number(), 0) }), {}),
  erasureCoded: v.optional(v.object({ codingChunks: v.optional(v.number(), 0) }), {}),
});
type Pool = v.InferOutput<typeof Pool>;

/** A block pool is one itself. A file system and an object store have several. */
const PoolOwner = v.object({
  metadata: Metadata,
  spec: v.object({
    ...Pool.entries,
    metadataPool: v.optional(Pool, {}),
    dataPool: v.optional(Pool, {}),
    dataPools: v.nullish(v.array(Pool), []),
  }),
});

async function readPools(kubernetes: Kubernetes) {
  const kinds = ['cephblockpools', 'cephfilesystems', 'cephobjectstores'];
  const lists = await Promise.all(kinds.map((kind) => kubernetes.find(`${API}/${kind}`, listOf(PoolOwner))));
  return lists
    .flatMap((owners) => owners ?? [])
    .flatMap(({ metadata: { namespace }, spec }) =>
      [spec, spec.metadataPool, spec.dataPool, ...spec.dataPools].map((pool) => ({ ...pool, namespace })),
    )
    .filter(({ replicated, erasureCoded }) => replicated.size + erasureCoded.codingChunks > 0);
}

/** How many nodes a pool can lose. One that spreads over OSDs may have several copies on a node. */
function nodesToSpare({ failureDomain, replicated, erasureCoded }: Pool, osdsOnANode: number): number {
  const spare = Math.max(replicated.size - 1, erasureCoded.codingChunks);
  return failureDomain === 'osd' ? Math.floor(spare / osdsOnANode) : spare;
}

function problemOf({ health, details, lastChecked }: v.InferOutput<typeof Health>, osds: Osd[]): string | undefined {
  const warnings = Object.keys(details).filter((name) => HARMFUL_WARNING.test(name));
  if (warnings.length > 0) return `reports ${warnings.join(', ')}`;
  if (health !== 'HEALTH_OK' && health !== 'HEALTH_WARN') return `has the health ${health}`;
  // Rook asks Ceph once a minute, which is longer than a reboot may take.
  return osds.some(({ since }) => since >= lastChecked) ? 'has not been checked since an OSD came or went' : undefined;
}

/** Kubernetes does not show where Ceph has put what, so each node with an OSD counts as a share of everything. */
export async function readCeph(kubernetes: Kubernetes, claimsIn: (namespace: string) => string[]): Promise<Volume[]> {
  const clusters = (await kubernetes.find(`${API}/cephclusters`, listOf(Cluster))) ?? [];
  if (clusters.length === 0) return [];
  const allOsds = await kubernetes.get('/apis/apps/v1/deployments?labelSelector=app%3Drook-ceph-osd', listOf(Osd));
  const pools = await readPools(kubernetes);
  return clusters.flatMap(({ metadata: { namespace }, status }): Volume[] => {
    const osds = allOsds.filter((osd) => osd.namespace === namespace);
    if (osds.length === 0) return [];
    const problem = problemOf(status.ceph, osds);
    // A Ceph that is whole has nothing left on an OSD that is down.
    const byNode = groupBy(
      osds.filter(({ node, isUp }) => node && (isUp || problem)),
      ({ node = '' }) => node,
    );
    const copies = [...byNode].map(([node, own]) => ({ node, path: '/dev/', isUp: own.every(({ isUp }) => isUp) }));
    const most = Math.max(1, ...[...byNode.values()].map(({ length }) => length));
    const spare = Math.min(...pools.filter((it) => it.namespace === namespace).map((it) => nodesToSpare(it, most)));
    const claims = claimsIn(namespace);
    return [
      {
        kind: 'ceph',
        claims: claims.length > 0 ? claims : [`Ceph in ${namespace}`],
        copies,
        needs: Math.max(1, copies.length - spare),
        targets: spare > 0 ? copies.filter(({ isUp }) => isUp).map(({ node }) => node) : [],
        degraded: problem && `Ceph in ${namespace} ${problem}`,
      },
    ];
  });
}
