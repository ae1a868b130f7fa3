// Emits a finished cdk.tf.json again with cdktf alone. Arguments: the output folder, that file, and `untyped` for
// no bindings. The values are ready before the clock starts, so this plans, checks and escapes nothing.
/* eslint-disable @typescript-eslint/no-require-imports */
const { readFileSync } = require('node:fs');
const {
  App,
  TerraformDataSource,
  TerraformElement,
  TerraformOutput,
  TerraformProvider,
  TerraformResource,
  TerraformStack,
} = require('cdktf');
const { LIBRARY } = require('./cluster.cjs');
const { report } = require('./report.cjs');

const binding = (path) => require(`${LIBRARY}/../.gen/providers/${path}`);
const { VirtualEnvironmentVm } = binding('proxmox/virtual-environment-vm');
const { Machine } = binding('talos/machine');

const [outdir, file, untyped] = process.argv.slice(2);
const json = JSON.parse(readFileSync(file, 'utf8'));

const RENAMED = { node: 'nodeAttribute', import_from: 'importFromAttribute' };
const camel = (key) => RENAMED[key] ?? key.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
function propsOf(value) {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(propsOf);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [camel(key), propsOf(item)]));
}

/** A resource or data source without a binding. */
const plain = (Base) =>
  class extends Base {
    constructor(stack, id, terraformResourceType, attributes) {
      super(stack, id, { terraformResourceType });
      // Not `synthesizeAttributes`, which drops `count`, `depends_on` and the like.
      Object.assign(this.rawOverrides, attributes);
    }
  };
const PLAIN = { resource: plain(TerraformResource), data: plain(TerraformDataSource) };
const TYPED = untyped ? {} : { proxmox_virtual_environment_vm: VirtualEnvironmentVm, talos_machine: Machine };

/** For what cdktf has no class for, or only a dearer one. */
class Raw extends TerraformElement {
  constructor(stack, id, fragment) {
    super(stack, id);
    this.toTerraform = () => fragment;
  }
}

class Provider extends TerraformProvider {
  toTerraform() {
    return {};
  }
}

/** Returns the step that adds one block to a stack. */
function stepFor(kind, type, name, { '//': comment, ...body }) {
  const id = `${kind}-${type}-${name}`;
  if (kind === 'ephemeral') return (stack) => new Raw(stack, id, { ephemeral: { [type]: { [name]: body } } });
  const Typed = TYPED[type];
  if (!Typed) return (stack) => new PLAIN[kind](stack, id, type, body).overrideLogicalId(name);
  // A binding has no prop that takes these as they are.
  const { depends_on, for_each, lifecycle, client_configuration, disk, ...attributes } = body;
  const props = propsOf(attributes);
  return (stack) => {
    const resource = new Typed(stack, id, props);
    resource.overrideLogicalId(name);
    Object.assign(resource.rawOverrides, { depends_on, for_each, lifecycle, client_configuration, disk });
  };
}

const steps = ['resource', 'data', 'ephemeral'].flatMap((kind) =>
  Object.entries(json[kind]).flatMap(([type, blocks]) =>
    Object.entries(blocks).map(([name, body]) => stepFor(kind, type, name, body)),
  ),
);

report(() => {
  const app = new App({ outdir });
  const stack = new TerraformStack(app, 'bench');
  for (const name of Object.keys(json.terraform.required_providers)) {
    new Provider(stack, name, { terraformResourceType: name, terraformGeneratorMetadata: { providerName: name } });
  }
  for (const step of steps) step(stack);
  for (const [name, output] of Object.entries(json.output))
    new TerraformOutput(stack, name, { ...output, staticId: true });
  const { '//': comment, terraform, resource, data, ephemeral, output, ...rest } = json;
  new Raw(stack, 'rest', rest);
  app.synth();
});
