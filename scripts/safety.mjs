// `npm run generate:safety`: turns src/terraform/safety/*.tf into the locals that each cluster emits.
//
// As a module it would cost too much: OpenTofu decodes all of a module's outputs for each reference to one, and
// cdk.tf.json would no longer plan by itself, as it does in a user's `Testing.synth`.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { convertFiles } from '@cdktf/hcl2json';

const path = (relative) => fileURLToPath(new URL(`../${relative}`, import.meta.url));
const { locals, variable } = await convertFiles(path('src/terraform/safety'));
const names = [...Object.keys(variable), ...locals.flatMap(Object.keys)];

// Variables and locals become locals of one name space, in which `node_` starts those of single nodes.
const clash = names.find((name, index) => names.indexOf(name) !== index || name.startsWith('node_'));
if (clash) throw new Error(`Rename ${clash}: it is used twice, or starts with node_`);

const withoutLayout = (_key, value) => (typeof value === 'string' ? value.replace(/\n *(#.*\n *)*/g, '\n') : value);

writeFileSync(
  process.argv[2] ?? path('.gen/safety.ts'),
  `// Written by \`npm run generate:safety\` from src/terraform/safety. Edit those files.
export const VARIABLES = ${JSON.stringify(Object.keys(variable))} as const;
export const LOCALS = ${JSON.stringify(Object.assign({}, ...locals), withoutLayout, 2)} as const;
`,
);
