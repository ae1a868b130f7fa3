// js-yaml reads patches, manifests and values: it takes the loose forms that Go's parser takes and `yaml` refuses. It
// loads on first use, so that an app without such input does not pay for it.
/* eslint-disable @typescript-eslint/no-require-imports */

export function once<T>(load: () => T): () => T {
  let loaded: T | undefined;
  return () => (loaded ??= load());
}

export const jsYaml = once(() => require('js-yaml') as typeof import('js-yaml'));

/** Whether text holds only JSON's own signs outside its strings. Parsing it would cost memory before any limit. */
export const isJson = (text: string): boolean =>
  /^\s*\{/.test(text) && !/[^\s\d{}[\]:,.+eE-]/.test(text.replace(/\\./g, '').replace(/"[^"]*"|true|false|null/g, ''));

/** Talos and Helm read JSON as YAML, which lacks two of JSON's escapes: PHP's `\/`, and Python's surrogate pairs. */
export function withYamlEscapes(text: string): string {
  if (!/\\(\/|ud[89ab])/i.test(text) || !isJson(text)) return text;
  return text.replace(/\\(?:ud[89ab][\da-f]{2}\\ud[c-f][\da-f]{2}|.)/gi, (escape) =>
    escape === '\\/' || escape.length > 2 ? (JSON.parse(`"${escape}"`) as string) : escape,
  );
}
