// `npm run test:providers`: `terraform validate` of every example, with the newest real providers that the library's
// ranges allow. Unlike the other tests it needs the Terraform registry, or a mirror in your own CLI configuration.
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { REQUIRED_PROVIDERS } from '../src/terraform/providers';
import { EXAMPLES, synthExample } from '../test/support/examples';
import { build } from './install.mjs';
import { findTools, ToolError } from './tools.mjs';

const CONFIG = 'cdk.tf.json';

async function validateAll(cwd: string): Promise<boolean> {
  const binary = process.env.TERRAFORM_BINARY_NAME ?? (await findTools([])).programs.terraform;
  const terraform = (...args: string[]) => spawnSync(binary, [...args, '-no-color'], { cwd, encoding: 'utf8' });

  writeFileSync(join(cwd, CONFIG), JSON.stringify({ terraform: { required_providers: REQUIRED_PROVIDERS } }));
  const init = terraform('init', '-input=false');
  if (init.status !== 0) {
    const first = init.error?.message ?? /Error: .*\n\n([^]*?)\n(\n|$)/.exec(init.stderr)?.[1] ?? init.stderr;
    const reason = first.replace(/\s+/g, ' ').trim();
    throw new ToolError(
      `Cannot install the providers, so nothing was validated. This needs the Terraform registry: ${reason}`,
    );
  }
  console.log(init.stdout.match(/(?<=Installed )\S+ v\S+/g)?.join(', ') ?? '');

  // The examples import the package by its name.
  build();
  let valid = true;
  for (const name of EXAMPLES) {
    const { folder, remove } = await synthExample(name);
    copyFileSync(join(folder, CONFIG), join(cwd, CONFIG));
    remove();
    const { status, stdout, stderr } = terraform('validate');
    console.log(`${name}: ${(stdout + stderr).trim()}`);
    valid &&= status === 0;
  }
  return valid;
}

const folder = mkdtempSync(join(tmpdir(), 'providers-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
validateAll(folder).then(
  (valid) => process.exit(valid ? 0 : 1),
  (error: Error) => {
    console.error(error instanceof ToolError ? error.message : error);
    process.exit(1);
  },
);
