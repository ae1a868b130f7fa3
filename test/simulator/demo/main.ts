// Deploys a copy of an example, upgrades its Talos, and tells what the simulated cluster went through.
import { execFileSync, spawn } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Config, Lab, openLab, siteFor } from '..';
import { CURRENT_VERSIONS } from '../../../src/model/defaults';
import { commandIn } from '../../cli/live.support';
import { contain } from '../lab/workspace';
import { toolPath } from '../tools';
import { account, Outcome } from './account';

const ROOT = join(__dirname, '../../..');
const EXAMPLES = join(ROOT, 'examples');
/** Never copied, so that the demo cannot see the state of a real deploy. */
const OUTPUTS = /^(cdktf\.out|node_modules|\.terraform.*|terraform\..*)$/;
const NEXT_TALOS = CURRENT_VERSIONS.talos.replace(/\d+$/, (patch) => String(Number(patch) + 1));

type Deploy = (lab: Lab, app: string, stack: string) => Promise<Outcome>;

const withCommand: Deploy = async (lab, app, stack) => {
  console.log('\n$ talos-proxmox deploy --yes');
  // The stand-in for Helm looks for local charts in the lab's own folder.
  lab.load(join(app, 'cdktf.out/stacks', stack));
  const result = await commandIn(lab, ['deploy', '--yes', '--skip-doctor', '--stack', stack], {
    cwd: app,
    isTerminal: process.stdout.isTTY === true,
    out: (text) => process.stdout.write(text),
    err: (text) => process.stderr.write(text),
  });
  return { ...result, ok: result.code === 0 };
};

const withCdktf: Deploy = (lab, app, stack) => {
  console.log('\n$ cdktf deploy --auto-approve');
  const args = [
    require.resolve('cdktf-cli/bundle/bin/cdktf'),
    'deploy',
    stack,
    '--auto-approve',
    '--skip-provider-lock',
  ];
  const env = { ...lab.env, CDKTF_HOME: join(app, '.cdktf'), DISABLE_VERSION_CHECK: '1', NODE_NO_WARNINGS: '1' };
  const child = spawn(process.execPath, args, { cwd: app, env, stdio: 'inherit' });
  return lab.drive(child, join(app, 'cdktf.out/stacks', stack));
};

/** The lab must know the site before the deploy starts, so this synthesizes once beforehand. */
function synthesize(app: string): { config: Config; folder: string } {
  const env = { ...process.env, CDKTF_OUTDIR: 'cdktf.out' };
  execFileSync(process.execPath, ['--import', 'tsx', 'main.ts'], { cwd: app, env, stdio: 'inherit' });
  const stacks = join(app, 'cdktf.out/stacks');
  const folder = join(stacks, readdirSync(stacks)[0] ?? '');
  return { folder, config: JSON.parse(readFileSync(join(folder, 'cdk.tf.json'), 'utf8')) as Config };
}

/** Returns false if no file of the app states the version. */
function raiseTalosVersion(app: string): boolean {
  const [before, after] = [`talosVersion: '${CURRENT_VERSIONS.talos}'`, `talosVersion: '${NEXT_TALOS}'`];
  const read = (name: string) => readFileSync(join(app, name), 'utf8');
  const file = readdirSync(app).find((name) => name.endsWith('.ts') && read(name).includes(before));
  if (!file) return false;
  writeFileSync(join(app, file), read(file).replace(before, after));
  console.log(`\nOne edit, in ${file}:\n  - ${before}\n  + ${after}`);
  return true;
}

async function planIsEmpty(lab: Lab, folder: string): Promise<boolean> {
  // `plantimestamp()` counts whole seconds, and this plan may not share one with the plan that was applied.
  await pause(1000);
  const args = ['plan', '-detailed-exitcode', '-input=false'];
  const { ok, stdout, stderr } = await lab.run(toolPath('terraform'), args, { cwd: folder });
  console.log(ok ? 'The next plan is empty.' : `The next plan is not empty:\n${stdout}${stderr}`);
  return ok;
}

async function demonstrate(app: string, deploy: Deploy): Promise<boolean> {
  const { config, folder } = synthesize(app);
  contain(config);
  if (!JSON.stringify(config.terraform).includes(app)) throw new Error('the demo needs the default local backend');
  const lab = await openLab(siteFor(config));
  const deploys = async () => {
    const outcome = await deploy(lab, app, basename(folder));
    console.log(account(outcome));
    return outcome.ok && planIsEmpty(lab, folder);
  };
  try {
    return (await deploys()) && (!raiseTalosVersion(app) || (await deploys()));
  } finally {
    await lab.close();
  }
}

async function main(): Promise<boolean> {
  const { values, positionals } = parseArgs({ options: { cdktf: { type: 'boolean' } }, allowPositionals: true });
  const [name = 'minimal'] = positionals;
  const names = readdirSync(EXAMPLES).filter((each) => existsSync(join(EXAMPLES, each, 'main.ts')));
  if (!names.includes(name)) throw new Error(`no example is called ${name}; use one of: ${names.join(', ')}`);
  // Inside the project, so that the copy still finds the package by its name.
  const app = mkdtempSync(join(ROOT, '.tools/demo-'));
  // Ctrl-C also reaches Terraform. Outlive it, to clean up.
  process.on('SIGINT', () => {});
  try {
    cpSync(join(EXAMPLES, name), app, { recursive: true, filter: (path) => !OUTPUTS.test(basename(path)) });
    return await demonstrate(app, values.cdktf ? withCdktf : withCommand);
  } finally {
    rmSync(app, { recursive: true, force: true });
  }
}

main().then(
  (ok) => (process.exitCode = ok ? 0 : 1),
  (error: Error) => {
    console.error(`error: ${error.message}`);
    process.exitCode = 1;
  },
);
