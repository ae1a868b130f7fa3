import * as v from 'valibot';
import { Kubernetes, listOf } from '../clients/kubernetes';

/** The Secret in which Helm keeps a revision that has not ended. */
export interface PendingRelease {
  readonly namespace: string;
  readonly release: string;
  readonly secret: string;
  /** Another program's Helm may still be at work. This state's cannot be, since a plan has had its lock. */
  readonly isTerraforms: boolean;
}

const Secret = v.object({
  metadata: v.object({
    name: v.string(),
    namespace: v.string(),
    labels: v.object({ name: v.string(), status: v.string() }),
    managedFields: v.optional(v.array(v.object({ manager: v.string() })), []),
  }),
});

const SELECTOR = 'owner=helm,status in (pending-install,pending-upgrade,pending-rollback)';

export async function pendingReleases(kubernetes: Kubernetes): Promise<PendingRelease[]> {
  const secrets = await kubernetes.get(`/api/v1/secrets?labelSelector=${encodeURIComponent(SELECTOR)}`, listOf(Secret));
  return secrets.map(({ metadata: { name, namespace, labels, managedFields } }) => ({
    namespace,
    release: labels.name,
    secret: name,
    isTerraforms: managedFields.every(({ manager }) => manager.startsWith('terraform-provider-helm')),
  }));
}
