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
  'patch-ignored',
  'patch-leading-newline',
  'patch-needs-approver',
  'patch-not-nfc',
  'patch-overrides-library',
  'patch-unverified',
  'quorum-on-one-host',
  'safety-checks-off',
  'secrets-file-missing',
  'tailscale-overlap',
  'unknown-cpu-type',
  'unknown-extension',
  'unlisted-host',
] as const;

/** Refusals of what Talos accepts, by the options whose `acceptRisks` lets them pass. */
export const RISK_CODES = {
  patch: [
    'patch-drops-version',
    'patch-erases-setting',
    'patch-file-fails-boot',
    'patch-futile-on-worker',
    'patch-install-disk',
    'patch-locks-out',
    'patch-no-room',
    'patch-overrides-required',
    'patch-pins-kubernetes',
    'patch-stops-dhcp',
    'patch-wrong-disk',
  ],
  cluster: [
    'no-service-proxy',
    'pod-range-size',
    'secrets-shared',
    'service-unconfigured',
    'tailscale-blocks-node',
    'vm-shared',
    'wrong-platform',
  ],
} as const;

/** The code of an error or warning at synth. Each has an entry in docs/troubleshooting.md. */
export type Code =
  | (typeof WARNING_CODES)[number]
  | (typeof RISK_CODES)[keyof typeof RISK_CODES][number]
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
  | 'patch-replaced-flag'
  | 'patch-syntax'
  | 'patch-text-changed'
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
