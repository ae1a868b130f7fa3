// `node scripts/schemas.mjs NAME VERSION`: rewrites schemas/NAME.json from the real provider. See schemas/README.md.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from './install.mjs';

const KINDS = ['resource_schemas', 'data_source_schemas', 'ephemeral_resource_schemas'];

function printedBy(name, source, version) {
  const cwd = fs.mkdtempSync(join(tmpdir(), 'schema-'));
  const terraform = (...args) => execFileSync('terraform', args, { cwd, maxBuffer: Infinity });
  try {
    const config = { terraform: { required_providers: { [name]: { source, version } } } };
    fs.writeFileSync(join(cwd, 'main.tf.json'), JSON.stringify(config));
    terraform('init', '-input=false');
    return Object.values(JSON.parse(terraform('providers', 'schema', '-json')).provider_schemas)[0];
  } finally {
    fs.rmSync(cwd, { recursive: true });
  }
}

/** Only a block or an attribute has prose. In a map of attributes or in a type, `description` is a name. */
function withoutProse(key, value) {
  if (!value?.description_kind) return value;
  const { description, description_kind, deprecation_message, ...rest } = value;
  return rest;
}

const [name, version] = process.argv.slice(2);
const file = join(root, `schemas/${name}.json`);
if (!version || !fs.existsSync(file)) {
  console.error('Usage: node scripts/schemas.mjs proxmox|talos|helm|http VERSION');
  process.exit(2);
}

const old = JSON.parse(fs.readFileSync(file, 'utf8'));
const printed = printedBy(name, old.source, version);
const schema = { source: old.source, version, provider: printed.provider };
for (const kind of KINDS) {
  schema[kind] = {};
  for (const type of Object.keys(old[kind])) {
    if (!printed[kind]?.[type]) throw new Error(`${old.source} ${version} has no ${type} in its ${kind}`);
    schema[kind][type] = printed[kind][type];
  }
}
fs.writeFileSync(file, `${JSON.stringify(schema, withoutProse, 1)}\n`);
