// The first compatibility promise: code that compiled against the baseline still compiles.
import fs from 'node:fs';
import { join } from 'node:path';
import type { Assembly } from '@jsii/spec';
import { attempt, bin, inScratch, ROOT, writeJson } from './shell';

export const API_BASELINE = join(ROOT, 'test/fixtures/compatibility/api.json');

const NOT_API = ['docs', 'locationInModule', 'symbolId'];

/** Only what can break a caller, so that a diff of the baseline is a diff of the API. */
export function baselineOf(assembly: Assembly): Assembly {
  const { name, version, schema, dependencies, submodules, types, usedFeatures } = assembly;
  const api = { name, version, schema, dependencies, submodules, types, usedFeatures };
  const required = { author: { name, roles: [] }, repository: { type: 'git', url: '' }, license: assembly.license };
  const blank = { description: '', homepage: '', fingerprint: '', jsiiVersion: '' };
  const json = JSON.stringify({ ...required, ...blank, ...api }, (key, value) =>
    NOT_API.includes(key) ? undefined : value,
  );
  return JSON.parse(json);
}

/** Runs jsii-diff, which fails if `next` breaks a user of `baseline`. */
export function compareApi(baseline: Assembly, next: Assembly) {
  return inScratch((cwd) => {
    // As packages, so that jsii-diff finds the base types in cdktf and constructs.
    fs.symlinkSync(join(ROOT, 'node_modules'), join(cwd, 'node_modules'));
    for (const [side, assembly] of Object.entries({ baseline, next })) {
      const { name, version, dependencies } = assembly;
      fs.mkdirSync(join(cwd, side));
      writeJson(join(cwd, side, 'package.json'), { name, version, dependencies, jsii: {} });
      writeJson(join(cwd, side, '.jsii'), assembly);
    }
    return attempt(cwd, [bin('jsii-diff'), '--default-stability=stable', '--error-on=all', 'baseline', 'next']);
  });
}
