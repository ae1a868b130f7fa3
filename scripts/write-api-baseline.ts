// `npm run baseline:api`: makes today's API the one that later versions must keep.
import { API_BASELINE, baselineOf } from './package/api-baseline';
import { currentAssembly } from './package/assembly';
import { writeJson } from './package/shell';

void currentAssembly().then((assembly) => writeJson(API_BASELINE, baselineOf(assembly)));
