// What most apps never use is loaded on first use, which keeps the import of the package cheap.
/* eslint-disable @typescript-eslint/no-require-imports */

function once<T>(load: () => T): () => T {
  let loaded: T | undefined;
  return () => (loaded ??= load());
}

export const yaml = once(() => require('yaml') as typeof import('yaml'));

export const patchParser = once(() => require('../patches/parse') as typeof import('../patches/parse'));

export const patchChecks = once(() => require('../patches/check-targets') as typeof import('../patches/check-targets'));
