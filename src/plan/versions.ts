/** 13 for `v1.13.9`. */
export const minorOf = (version: string): number => Number(version.split('.')[1]);

export const OLDEST_TALOS_MINOR = 12;
export const NEWEST_TALOS_MINOR = 14;
export const OLDEST_CONTRACT = 11;
export const NEWEST_CONTRACT = 14;

/** Talos 1.n runs Kubernetes 1.(n + 18) to 1.(n + 23). */
export const KUBERNETES_LEAD = { least: 18, most: 23 } as const;
