/** 13 for `v1.13.9`. */
export const minorOf = (version: string): number => Number(version.split('.')[1]);

export const OLDEST_TALOS_MINOR = 12;
export const NEWEST_TALOS_MINOR = 14;
export const OLDEST_CONTRACT = 11;
export const NEWEST_CONTRACT = NEWEST_TALOS_MINOR;

/** The first config contract in which each group of settings has documents of its own, outside the main document. */
export const FIRST_CONTRACT_WITH = { networkDocuments: 12, kubernetesDocuments: 14 } as const;

export const contractHas = (contract: number, feature: keyof typeof FIRST_CONTRACT_WITH): boolean =>
  contract >= FIRST_CONTRACT_WITH[feature];

/** Up to this minor, Talos reboots to apply some config edits. Later it never does. */
export const LAST_REBOOTING_MINOR = 13;

/** The minor of etcd 3 that each minor of Talos runs. */
const ETCD_MINORS: Record<number, number> = { 11: 6, 12: 6, 13: 6, 14: 7 };

/**
 * 7 for Talos 1.14, which runs etcd 3.7. An older etcd cannot open a database once all members have run a newer one.
 * Each Talos outside the table is taken to have an etcd of its own, so that no step back is wrongly called safe.
 */
export function etcdMinorOf(talosMinor: number): number {
  const known = Math.min(Math.max(talosMinor, OLDEST_CONTRACT), NEWEST_TALOS_MINOR);
  return (ETCD_MINORS[known] ?? 0) + talosMinor - known;
}

/** Talos 1.n runs Kubernetes 1.(n + 18) to 1.(n + 23). */
export const KUBERNETES_LEAD = { least: 18, most: 23 } as const;

/** The provider siderolabs/talos 0.12 checks a Kubernetes upgrade against tables that end at these minors. */
const PROVIDER_KNOWS = { talos: 14, kubernetes: 37 };

export const isBeyondProvider = (kubernetes: string, nodes: { image: { talosVersion: { value: string } } }[]) =>
  minorOf(kubernetes) > PROVIDER_KNOWS.kubernetes ||
  nodes.some(({ image }) => minorOf(image.talosVersion.value) > PROVIDER_KNOWS.talos);
