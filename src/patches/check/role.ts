import { NodeRole } from '../../model/enums';
import { CONTROL_PLANE_KINDS } from '../../talos/generated';
import { at, field, isMapping, isSet, isTrue, itemsOf } from '../../util/data';
import { isUnknown } from '../../util/tokens';
import { Blamed, lastSetter, Merged } from '../blame';
import { Finding, MAIN } from '../finding';

export const TO_CONTROL_PLANES = 'move it to controlPlane.patches';

interface RoleCheck {
  readonly kind: string;
  readonly path: string;
  readonly counts: (value: unknown) => boolean;
  readonly finding: Finding;
}

const refused = (kind: string, path: string, counts = isSet, what = path || kind): RoleCheck => ({
  kind,
  path,
  counts,
  finding: {
    code: 'patch-wrong-role',
    reason: `${what} is for control planes, and Talos refuses it on a worker`,
    fix: TO_CONTROL_PLANES,
  },
});

/** Talos accepts these and boots, but they never take effect. */
const futile = (kind: string, path: string, counts: RoleCheck['counts'], reason: string, fix: string): RoleCheck => ({
  kind,
  path,
  counts,
  finding: { code: 'patch-futile-on-worker', reason, fix },
});

const keysOf = (value: unknown): string[] => (isMapping(value) && !isUnknown(value) ? Object.keys(value) : []);
const hasVip = (links: unknown): boolean =>
  itemsOf(links).some((link) => isSet(field(link, 'vip')) || hasVip(field(link, 'vlans')));
const hasRoleLabel = (labels: unknown): boolean =>
  keysOf(labels).some((key) => key.startsWith('node-role.kubernetes.io/'));
const ROLE_LABEL = 'Kubernetes lets no worker give itself a node-role.kubernetes.io label';
const OWN_LABEL = 'use a label of your own, or set it with kubectl';

const ON_A_WORKER: RoleCheck[] = [
  refused(MAIN, 'cluster.etcd'),
  refused(MAIN, 'machine.features.kubernetesTalosAPIAccess.enabled', isTrue),
  refused(MAIN, 'machine.network.interfaces', hasVip, 'a vip in machine.network.interfaces'),
  ...CONTROL_PLANE_KINDS.map((kind) => refused(kind, '')),
  futile(
    'Layer2VIPConfig',
    '',
    isSet,
    'Layer2VIPConfig needs etcd, so no worker ever holds the address',
    TO_CONTROL_PLANES,
  ),
  futile(
    MAIN,
    'machine.nodeTaints',
    (taints) => keysOf(taints).length > 0,
    'Kubernetes lets no worker change its taints through machine.nodeTaints',
    'set the `taints` option',
  ),
  futile(MAIN, 'machine.nodeLabels', hasRoleLabel, ROLE_LABEL, OWN_LABEL),
  futile('KubeNodeConfig', 'labels', hasRoleLabel, ROLE_LABEL, OWN_LABEL),
];

const otherType = (pattern: RegExp, role: string): RoleCheck => ({
  kind: MAIN,
  path: 'machine.type',
  counts: (type) => pattern.test(String(type)),
  finding: {
    code: 'patch-wrong-role',
    reason: `machine.type is not that of a ${role}`,
    fix: 'remove it, since the group sets the role',
  },
});

const CHECKS: Record<NodeRole, RoleCheck[]> = {
  [NodeRole.WORKER]: [...ON_A_WORKER, otherType(/^(controlplane|init)$/, 'worker')],
  [NodeRole.CONTROL_PLANE]: [otherType(/^(worker|join)$/, 'control plane')],
};

/** What the merged config holds that does not suit the node's role. */
export function* checkRole(merged: Merged): Iterable<Blamed> {
  for (const { kind, path, counts, finding } of CHECKS[merged.role]) {
    const [document] = merged.config.get(kind)?.values() ?? [];
    const setter = counts(at(document, path)) ? lastSetter(merged, kind, path, { counts }) : undefined;
    if (setter) yield setter.blame(finding);
  }
}
