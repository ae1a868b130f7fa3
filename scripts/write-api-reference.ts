// `npm run docs:api`: writes docs/api.md from the doc comments in src.
import { writeFileSync } from 'node:fs';
import { API_REFERENCE, renderReference } from './package/api-reference';
import { currentAssembly } from './package/assembly';

void currentAssembly().then((assembly) => writeFileSync(API_REFERENCE, renderReference(assembly)));
