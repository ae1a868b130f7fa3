// Runs the code blocks of the recipes and the storage page as they are written.
import { rootCertificates } from 'node:tls';
import { transformSync } from '@swc/core';
import * as cdktf from 'cdktf';
import * as library from '../../src';
import { blocksIn } from '../package/markdown.support';
import { configOf, synth } from '../support/synth';
import { useTalosctl } from '../support/talosctl';

const { validate } = useTalosctl();
const PROPS = { controlPlane: { count: 1 }, hosts: ['pve1', 'pve2'], memoryMiB: 4096 };
const blocks = ['docs/recipes.md', 'docs/storage.md'].flatMap((page) => blocksIn(page, ['ts']));

const bare = run('').resource;

function run(code) {
  const statements = code.replace("import { readFileSync } from 'node:fs';", '');
  const script = transformSync(statements, { jsc: { parser: { syntax: 'typescript' }, target: 'es2022' } }).code;
  return synth(PROPS, (cluster, stack) => {
    // The one file that a sample reads is a certificate authority.
    const scope = { ...cdktf, ...library, cluster, stack, readFileSync: () => rootCertificates[0] };
    const names = Object.keys(scope).filter((name) => /^([A-Z]\w+|cluster|stack|readFileSync)$/.test(name));
    new Function(...names, script)(...names.map((name) => scope[name]));
  });
}

/** A name or an address stands in for what Terraform fills in. */
const filled = (patch) =>
  patch
    .replace('${sensitive("")}', '')
    .replace(/\$\{jsonencode\([^}]*\}/g, '"filled.test"')
    .replace(/\$\{[^}]*\}/g, '10.0.0.9');

test.each(blocks)('$page:$line changes the stack, and talosctl accepts its machine configs', ({ code }) => {
  const json = run(code);

  expect(json.resource).not.toEqual(bare);
  for (const node of Object.keys(json.resource.talos_machine).filter((name) => /^lab_.*-1$/.test(name))) {
    const { config_patches: patches, machine_type: role } = configOf(json, node.replace('lab_node_', ''));
    expect(validate(patches.map(filled), { role }).error).toBeUndefined();
  }
});
