// `npm run generate:safety`: turns src/terraform/safety/*.tf into the locals that each cluster emits.
//
// As a module it would cost too much: OpenTofu decodes all of a module's outputs for each reference to one, and
// cdk.tf.json would no longer plan by itself, as it does in a user's `Testing.synth`.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { convertFiles } from '@cdktf/hcl2json';

const path = (relative) => fileURLToPath(new URL(`../${relative}`, import.meta.url));
const { locals, variable } = await convertFiles(path('src/terraform/safety'));
const names = [...Object.keys(variable), ...locals.flatMap(Object.keys)];

// Variables and locals become locals of one name space, in which `node_` starts those of single nodes.
const clash = names.find((name, index) => names.indexOf(name) !== index || name.startsWith('node_'));
if (clash) throw new Error(`Rename ${clash}: it is used twice, or starts with node_`);

const { condition_classes: classes, ...logic } = Object.assign({}, ...locals);

// A table of refusals is known by its entries, so that none can be left out of a list.
const isRefusal = (entry) => entry?.offenders !== undefined || entry?.message_by_node !== undefined;
const tables = Object.keys(logic).filter((name) => Object.values(logic[name]).some(isRefusal));
for (const [key, refusal] of tables.flatMap((table) => Object.entries(logic[table]))) {
  if (!['never', 'order', 'manual'].includes(refusal.class)) throw new Error(`Give ${key} a class: see refusals.tf`);
  const [code] = key.split(' ');
  if (key === code || !classes[code]) classes[code] = refusal.class;
}
const ofMilestones = tables.filter((name) => name !== 'before_vms');

const withoutLayout = (_key, value) => (typeof value === 'string' ? value.replace(/\n *(#.*\n *)*/g, '\n') : value);
const NOTE = 'Written by `npm run generate:safety` from src/terraform/safety. Edit the files that it reads.';
const files = {
  '.gen/safety.ts': `// ${NOTE}
export const VARIABLES = ${JSON.stringify(Object.keys(variable))} as const;
export const TABLES = ${JSON.stringify(ofMilestones)} as const;
export const LOCALS = ${JSON.stringify(logic, withoutLayout, 2)} as const;
`,
  '.gen/refusals.ts': `// ${NOTE}
export const REFUSAL_CLASSES = ${JSON.stringify(classes, Object.keys(classes).sort(), 2)} as const;
`,
  'src/terraform/safety/refused.tf': `# ${NOTE}

output "refused" {
  description = "For the cases in test/safety: the offenders by code, for each refusal that has any."
  value = merge(
    { for code, it in local.before_vms : code => keys(it.message_by_node) if length(it.message_by_node) > 0 },
    [
      for table in [
${ofMilestones.map((name) => `        local.${name},`).join('\n')}
      ] : { for code, refusal in table : code => [for it in refusal.offenders : it] if length(refusal.offenders) > 0 }
    ]...
  )
}
`,
};

// With --check it writes nothing, and prints the files that are out of date.
for (const [file, text] of Object.entries(files)) {
  if (!process.argv.includes('--check')) writeFileSync(path(file), text);
  else if (readFileSync(path(file), 'utf8') !== text) console.log(file);
}
