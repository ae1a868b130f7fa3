/** 13 for `v1.13.9`. */
export const minorOf = (version: string): number => Number(version.split('.')[1]);

export const OLDEST_TALOS_MINOR = 12;
export const NEWEST_TALOS_MINOR = 14;
export const OLDEST_CONTRACT = 11;
export const NEWEST_CONTRACT = 14;

/** Talos 1.n runs Kubernetes 1.(n + 18) to 1.(n + 23). */
export const KUBERNETES_LEAD = { least: 18, most: 23 } as const;

/** The last minors in the tables with which siderolabs/talos 0.12 checks an upgrade of Kubernetes. */
const PROVIDER_KNOWS = { talos: 14, kubernetes: 37 };

export const isBeyondProvider = (kubernetes: string, nodes: { image: { talosVersion: { value: string } } }[]) =>
  minorOf(kubernetes) > PROVIDER_KNOWS.kubernetes ||
  nodes.some(({ image }) => minorOf(image.talosVersion.value) > PROVIDER_KNOWS.talos);
