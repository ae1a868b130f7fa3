/** Every warning that the library and its add-ons give. `acknowledgeWarnings` takes these. */
export const WARNING_CODES = [
  'cilium-low-memory',
  'data-loss-allowed',
  'default-chart-version',
  'default-version',
  'even-control-planes',
  'literal-secret-manifest',
  'load-balancer-off-link',
  'manifests-too-large',
  'newer-version',
  'no-stable-endpoint',
  'nothing-schedulable',
  'override-unverified',
  'patch-file-fails-boot',
  'patch-futile-on-worker',
  'patch-ignored',
  'patch-not-nfc',
  'patch-overrides-library',
  'patch-stops-dhcp',
  'patch-unverified',
  'pod-range-size',
  'quorum-on-one-host',
  'safety-checks-off',
  'secrets-file-missing',
  'service-unconfigured',
  'tailscale-overlap',
  'unknown-cpu-type',
  'unknown-extension',
  'unlisted-host',
] as const;

/** The code of an error or warning at synth. Each has an entry in docs/troubleshooting.md. */
export type Code =
  | (typeof WARNING_CODES)[number]
  | 'addon-duplicate'
  | 'addon-group-missing'
  | 'addon-invalid'
  | 'addon-order'
  | 'cannot-run'
  | 'cluster-invalid'
  | 'config-address-missing'
  | 'config-duplicate'
  | 'conflicting-props'
  | 'create-before-destroy'
  | 'duplicate'
  | 'duplicate-release'
  | 'framework-mixed'
  | 'hcl-unsupported'
  | 'hostname-shared'
  | 'ignored-prop'
  | 'image-disagrees'
  | 'image-id-taken'
  | 'image-lacks-extension'
  | 'invalid-manifest'
  | 'invalid-name'
  | 'invalid-value'
  | 'literal-secret'
  | 'load-balancer-family'
  | 'load-balancer-overlap'
  | 'missing-prop'
  | 'needs-literal'
  | 'no-room'
  | 'node-missing'
  | 'not-dependable'
  | 'outside-network'
  | 'override-unsafe'
  | 'patch-alias-limit'
  | 'patch-clash'
  | 'patch-directive'
  | 'patch-duplicate-document'
  | 'patch-encoding'
  | 'patch-header'
  | 'patch-hostname'
  | 'patch-json6902'
  | 'patch-many-problems'
  | 'patch-merge-key'
  | 'patch-needs-newer-talos'
  | 'patch-not-a-document'
  | 'patch-not-data'
  | 'patch-nothing-to-delete'
  | 'patch-options'
  | 'patch-pins-kubernetes'
  | 'patch-syntax'
  | 'patch-too-deep'
  | 'patch-too-large'
  | 'patch-unknown-field'
  | 'patch-unknown-kind'
  | 'patch-unreadable'
  | 'patch-wrong-contract'
  | 'patch-wrong-role'
  | 'patch-wrong-type'
  | 'pod-security-conflict'
  | 'provider-invalid'
  | 'provider-not-chosen'
  | 'ranges-overlap'
  | 'reserved-name'
  | 'second-cni'
  | 'second-factory'
  | 'secrets-invalid'
  | 'too-many-nodes'
  | 'unknown-prop'
  | 'unreadable-file'
  | 'unsupported-version'
  | 'wrong-type';
