// The releases through which a deploy passes when the program skips a minor. They are pinned, so that the same program
// always takes the same route. A node or a chart only runs one of them between two steps of that deploy.

/** By minor. */
export type Releases = Readonly<Record<number, string>>;

/** Talos advises the last patch release of each minor on the way. */
export const TALOS_RELEASES: Releases = { 13: 'v1.13.9', 14: 'v1.14.6' };

/** Each is the default of a Talos release, so Talos's kubelet image exists for it. */
export const KUBERNETES_RELEASES: Releases = {
  31: '1.31.4',
  32: '1.32.4',
  33: '1.33.6',
  34: '1.34.1',
  35: '1.35.4',
  36: '1.36.3',
};

export interface AddonReleases {
  readonly releases: Releases;
  /** By minor of the add-on, the oldest minor of Kubernetes that its makers test it on. */
  readonly oldestKubernetes: Readonly<Record<number, number>>;
}

/** By ID, the built-in add-ons that move one minor at a time. */
export const ADDON_RELEASES: Readonly<Record<string, AddonReleases>> = {
  cilium: { releases: { 19: '1.19.6', 20: '1.20.0' }, oldestKubernetes: { 19: 31, 20: 33 } },
};
