// Regenerates .gen from schemas/, for the providers in schemas/providers.json. Needs no network and no Terraform.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { ConstructsMakerProviderTarget, Language, TerraformProviderConstraint } from '@cdktf/commons';
// The package's index needs jsii-pacmak, which it does not declare.
import { TerraformProviderGenerator } from '@cdktf/provider-generator/lib/get/generator/provider-generator.js';
import { CodeMaker } from 'codemaker';

// The library emits the other types in schemas/ as plain blocks, since their number is known only at synth.
const CLASSES = ['proxmox_virtual_environment_vm', 'talos_machine', 'talos_machine_secrets', 'helm_release'];

const readJson = (path) => JSON.parse(readFileSync(new URL(`../${path}`, import.meta.url), 'utf8'));
const output = process.argv[2] ?? new URL('../.gen', import.meta.url).pathname;
const code = new CodeMaker();

for (const wanted of readJson('schemas/providers.json')) {
  const constraint = new TerraformProviderConstraint(wanted);
  const { source, provider, resource_schemas: resources } = readJson(`schemas/${constraint.name}.json`);
  const used = Object.fromEntries(Object.entries(resources).filter(([type]) => CLASSES.includes(type)));
  const address = `registry.terraform.io/${source}`;
  const schema = {
    provider_schemas: { [address]: { provider, resource_schemas: used, data_source_schemas: {} } },
    // Given a version, the provider classes would pin it exactly, in place of their range.
    provider_versions: {},
  };
  new TerraformProviderGenerator(code, schema).generate(
    new ConstructsMakerProviderTarget(constraint, Language.TYPESCRIPT),
  );
}

rmSync(`${output}/providers`, { recursive: true, force: true });
await code.save(output);

/** The arguments of a block by name: a scalar's type, or the same again. Lists of blocks and objects count as one. */
function argumentsOf({ attributes = {}, block_types: blocks = {} }) {
  const mapValues = (map, change) => Object.fromEntries(Object.entries(map).map(([key, it]) => [key, change(it)]));
  const typeOf = (type) =>
    typeof type === 'string' ? type : type[0] === 'object' ? mapValues(type[1], typeOf) : typeOf(type[1]);
  const ofAttribute = ({ type, nested_type: nested, optional, required }) =>
    !optional && !required ? 'computed' : nested ? argumentsOf(nested) : typeOf(type);
  return { ...mapValues(attributes, ofAttribute), ...mapValues(blocks, ({ block }) => argumentsOf(block)) };
}

// Overrides are checked against these. The bindings' own classes are slow to load, and are left out of the package.
const overridable = ['proxmox_virtual_environment_vm', 'talos_machine'].map((type) => [
  type,
  argumentsOf(readJson(`schemas/${type.split('_')[0]}.json`).resource_schemas[type].block),
]);
writeFileSync(
  `${output}/providers/arguments.ts`,
  `// Written by \`npm run bindings\` from schemas/.
export type Arguments = { readonly [name: string]: string | Arguments };
export const ARGUMENTS: Record<string, Arguments> = ${JSON.stringify(Object.fromEntries(overridable), null, 2)};
`,
);
