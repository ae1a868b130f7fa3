// `npm run test:providers`: runs test/contract with the real Proxmox provider, and plans every example with all real
// providers. Proxmox is the API simulator. docs/testing.md has the variables. Arguments go to Jest.
import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { REQUIRED_PROVIDERS } from '../src/terraform/resources/providers';
import { OLDEST, openApi } from '../test/contract/real-provider.support';
import { siteFor } from '../test/simulator';
import { contain } from '../test/simulator/lab/workspace';
import { EXAMPLES, synthExample } from '../test/support/examples';
import { build, run } from './install.mjs';
import { findTools, ToolError } from './tools.mjs';

const { PROXMOX_PROVIDER_BINARY: binary, PROXMOX_PROVIDER_VERSION: wanted = 'newest' } = process.env;
const isExact = /^\d+\.\d+\.\d+$/.test(wanted);

const cwd = mkdtempSync(join(tmpdir(), 'providers-'));
process.on('exit', () => rmSync(cwd, { recursive: true, force: true }));

/** Keeps the user's CLI configuration, which may name a mirror, and drops their Proxmox login. */
async function terraform(command: string, config: object, more: NodeJS.ProcessEnv = {}) {
  const program = process.env.TERRAFORM_BINARY_NAME ?? (await findTools([])).programs.terraform;
  const own = Object.entries(process.env).filter(([name]) => !/^(PROXMOX|PM)_VE_/.test(name));
  const options = { cwd, env: { ...Object.fromEntries(own), ...more }, maxBuffer: Infinity };
  writeFileSync(join(cwd, 'cdk.tf.json'), JSON.stringify(config));
  return new Promise<{ error?: string; stdout: string }>((done) =>
    execFile(program, [command, '-no-color', '-input=false'], options, (failure, stdout, stderr) =>
      done({ stdout, error: failure ? stderr.trim() || failure.message : undefined }),
    ),
  );
}

/** Installs every provider, and returns the program and the version of the Proxmox one. */
async function install(): Promise<[string, string]> {
  const { proxmox } = REQUIRED_PROVIDERS;
  const version = isExact ? wanted : { oldest: OLDEST, newest: proxmox.version }[wanted];
  if (!version) throw new ToolError(`PROXMOX_PROVIDER_VERSION is ${wanted}: use oldest, newest, or such as ${OLDEST}.`);
  const required = { ...REQUIRED_PROVIDERS, proxmox: { ...proxmox, version } };
  const { error, stdout } = await terraform('init', { terraform: { required_providers: required } });
  if (error) throw new ToolError(`${error}\n\nNothing was tested. Without a registry, set PROXMOX_PROVIDER_BINARY.`);
  console.log(stdout.match(/(?<=Installed )\S+ v\S+/g)?.join(', ') ?? '');
  // Each of these folders has one entry: the registry, the version, and the platform.
  const inside = (folder: string) => join(folder, readdirSync(folder)[0]!);
  const release = inside(join(inside(join(cwd, '.terraform/providers')), proxmox.source));
  const program = readdirSync(inside(release)).find((name) => name.startsWith('terraform-provider-'))!;
  return [join(inside(release), program), release.replace(/.*\//, '')];
}

function runContracts(program: string, version: string): void {
  const provider = { PROXMOX_PROVIDER_BINARY: program, PROXMOX_PROVIDER_VERSION: version };
  const env = { ...process.env, ...provider, CROSSED_SETUPS: '1' };
  const onlyContracts = '--testPathIgnorePatterns=<rootDir>/test/(?!contract/)';
  const args = ['node_modules/jest/bin/jest.js', ...process.argv.slice(2), '--selectProjects=tools', onlyContracts];
  run(process.execPath, args, { env });
}

/** A first plan reads only the VM list, so it contacts no address of an example. */
async function planExamples(): Promise<void> {
  // The examples import the package by its name.
  build();
  const api = await openApi(['pve']);
  for (const name of EXAMPLES) {
    const { folder, config, remove } = await synthExample(name);
    cpSync(folder, cwd, { recursive: true });
    remove();
    const { error, stdout } = await terraform('plan', contain(config), { ...siteFor(config).env, ...api.env });
    console.log(`${name}: ${error ?? /^Plan: .*/m.exec(stdout)?.[0]}`);
    if (error) process.exitCode = 1;
  }
  await api.close();
}

async function main(): Promise<void> {
  if (!binary) {
    const provider = await install();
    await planExamples();
    return runContracts(...provider);
  }
  if (!existsSync(binary)) throw new ToolError(`PROXMOX_PROVIDER_BINARY is ${binary}, which does not exist.`);
  if (!isExact) throw new ToolError(`Set PROXMOX_PROVIDER_VERSION to the version of ${binary}, such as ${OLDEST}.`);
  runContracts(resolve(binary), wanted);
  console.log('No example was planned: that takes the Talos provider from the registry.');
}

main().catch((error: Error) => {
  console.error(error instanceof ToolError ? error.message : error);
  process.exit(1);
});
