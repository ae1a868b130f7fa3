/** Every warning that the library and its add-ons give. `acknowledgeWarnings` takes these. */
export const WARNING_CODES: readonly string[] = [
  'default-version',
  'even-control-planes',
  'newer-version',
  'no-stable-endpoint',
  'pod-range-size',
  'quorum-on-one-host',
  'safety-checks-off',
  'secrets-file-missing',
  'unknown-cpu-type',
  'unknown-extension',
  'unlisted-host',
];
