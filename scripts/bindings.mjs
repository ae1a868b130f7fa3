// Regenerates .gen from schemas/, for the providers in schemas/providers.json. Needs no network and no Terraform.
import { readFileSync, rmSync } from 'node:fs';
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
