// Deploys a copy of an example with the real cdktf CLI, and tells what the simulated cluster went through.
import { execFileSync, spawn } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Config, openLab, siteFor } from '..';
import { contain } from '../lab/workspace';
import { account } from './account';

const ROOT = join(__dirname, '../../..');
const EXAMPLES = join(ROOT, 'examples');
/** Never copied, so that the demo cannot see the state of a real deploy. */
const OUTPUTS = /^(cdktf\.out|node_modules|\.terraform.*|terraform\..*)$/;

/** The lab must know the site before the CLI starts, so this synthesizes once beforehand. */
function synthesize(app: string): { config: Config; folder: string } {
  const env = { ...process.env, CDKTF_OUTDIR: 'cdktf.out' };
  execFileSync(process.execPath, ['--import', 'tsx', 'main.ts'], { cwd: app, env, stdio: 'inherit' });
  const stacks = join(app, 'cdktf.out/stacks');
  const folder = join(stacks, readdirSync(stacks)[0] ?? '');
  return { folder, config: JSON.parse(readFileSync(join(folder, 'cdk.tf.json'), 'utf8')) as Config };
}

async function deploy(app: string): Promise<boolean> {
  const { config, folder } = synthesize(app);
  contain(config);
  if (!JSON.stringify(config.terraform).includes(app)) throw new Error('the demo needs the default local backend');
  const lab = await openLab(siteFor(config));
  try {
    const args = [
      require.resolve('cdktf-cli/bundle/bin/cdktf'),
      'deploy',
      basename(folder),
      '--auto-approve',
      '--skip-provider-lock',
    ];
    const env = { ...lab.env, CDKTF_HOME: join(app, '.cdktf'), DISABLE_VERSION_CHECK: '1', NODE_NO_WARNINGS: '1' };
    const result = await lab.drive(spawn(process.execPath, args, { cwd: app, env, stdio: 'inherit' }), folder);
    console.log(account(result));
    return result.ok;
  } finally {
    await lab.close();
  }
}

async function main(name = 'minimal'): Promise<boolean> {
  const names = readdirSync(EXAMPLES).filter((each) => existsSync(join(EXAMPLES, each, 'main.ts')));
  if (!names.includes(name)) {
    console.error(`No example is called ${name}. Use one of: ${names.join(', ')}.`);
    return false;
  }
  // Inside the project, so that the copy still finds the package by its name.
  const app = mkdtempSync(join(ROOT, '.tools/demo-'));
  // Ctrl-C also reaches cdktf. Outlive it, to clean up.
  process.on('SIGINT', () => {});
  try {
    cpSync(join(EXAMPLES, name), app, { recursive: true, filter: (path) => !OUTPUTS.test(basename(path)) });
    return await deploy(app);
  } finally {
    rmSync(app, { recursive: true, force: true });
  }
}

void main(process.argv[2]).then((ok) => (process.exitCode = ok ? 0 : 1));
