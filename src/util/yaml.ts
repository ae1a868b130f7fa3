// There are two YAML libraries. js-yaml reads patches: it takes the loose forms that Talos takes and `yaml` refuses,
// and is nearly four times as fast. `yaml` serves manifests, values and secrets, since it keeps each node's place in
// the text. Each loads on first use, so that an app without such input does not pay for it.
/* eslint-disable @typescript-eslint/no-require-imports */

function once<T>(load: () => T): () => T {
  let loaded: T | undefined;
  return () => (loaded ??= load());
}

export const yaml = once(() => require('yaml') as typeof import('yaml'));

export const jsYaml = once(() => require('js-yaml') as typeof import('js-yaml'));
