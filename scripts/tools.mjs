// Finds the programs and Terraform providers that the tests need, and fetches the missing ones into .tools/.
// `node scripts/tools.mjs [NAME...]` prints the result as JSON.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { delimiter, dirname, join, relative } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const HOME = fileURLToPath(new URL('../.tools', import.meta.url));
const CONDA = join(HOME, 'conda');
const MIRROR = join(HOME, 'mirror');
const REGISTRIES = ['registry.terraform.io', 'registry.opentofu.org'];

/** `minor` is the oldest 1.x that will do; an older one on PATH is passed over. */
const PROGRAMS = {
  terraform: { conda: 'terraform=1.15', minor: 11, args: ['version'] },
  tofu: { conda: 'opentofu=1.11', minor: 11, args: ['version'] },
  talosctl: { conda: 'talosctl=1.12', minor: 12, args: ['version', '--client', '--short'] },
  etcd: { conda: 'etcd' },
  'kube-apiserver': { conda: 'kubernetes-server=1.34' },
  helm: { conda: 'kubernetes-helm' },
};
const PROVIDERS = { random: '3.9.0', null: '3.3.0', http: '3.6.0', helm: '3.1.2' };

/** A failure that is fully told by its one-line message. */
export class ToolError extends Error {}

function isUsable(path, { minor, args } = {}) {
  if (!fs.statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  if (!minor) return true;
  const { stdout } = spawnSync(path, args, { encoding: 'utf8', env: { ...process.env, CHECKPOINT_DISABLE: '1' } });
  return Number(/v1\.(\d+)/.exec(stdout ?? '')?.[1]) >= minor;
}

const findProgram = (name) =>
  [...(process.env.PATH ?? '').split(delimiter).filter(Boolean), join(CONDA, 'bin')]
    .map((folder) => join(folder, name))
    .find((path) => isUsable(path, PROGRAMS[name]));

const filesUnder = (folder) =>
  (fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true }) : [])
    .map((path) => join(folder, path))
    .filter((path) => fs.statSync(path).isFile());

const findProvider = (name) =>
  filesUnder(join(MIRROR, REGISTRIES.at(-1), 'hashicorp', name, PROVIDERS[name])).find((path) =>
    path.includes(`terraform-provider-${name}_`),
  );

/** OpenTofu looks under its own registry's name, and follows no symbolic link to a folder. */
function addToMirror(plugins) {
  const source = join(plugins, REGISTRIES[0]);
  for (const file of filesUnder(source)) {
    for (const registry of REGISTRIES) {
      const target = join(MIRROR, registry, relative(source, file));
      fs.mkdirSync(dirname(target), { recursive: true });
      if (!fs.existsSync(target)) fs.linkSync(fs.realpathSync(file), target);
    }
  }
}

function fetchWith(program, args, what, options) {
  console.error(`Getting ${what}...`);
  const { status, stderr, error } = spawnSync(program, args, { encoding: 'utf8', maxBuffer: Infinity, ...options });
  const reason = (error?.message ?? stderr).replace(/\s+/g, ' ').trim();
  if (status !== 0) throw new ToolError(`Could not get ${what}: ${reason}`);
}

function fromConda(micromamba, programs, providers) {
  const packages = [
    ...programs.map((name) => PROGRAMS[name].conda),
    ...providers.map((name) => `terraform-provider-${name}=${PROVIDERS[name]}`),
  ];
  const verb = fs.existsSync(join(CONDA, 'conda-meta')) ? 'install' : 'create';
  const args = [verb, '--yes', '--quiet', '--prefix', CONDA, '--override-channels', '--channel', 'conda-forge'];
  fetchWith(micromamba, [...args, ...packages], `${packages.join(', ')} from conda-forge`);
  addToMirror(join(CONDA, 'plugins'));
}

function fromRegistry(terraform, providers) {
  const cwd = join(HOME, 'registry');
  const wanted = providers.map((name) => [name, { source: `hashicorp/${name}`, version: PROVIDERS[name] }]);
  const config = { terraform: { required_providers: Object.fromEntries(wanted) } };
  fs.rmSync(cwd, { recursive: true, force: true });
  fs.mkdirSync(cwd);
  fs.writeFileSync(join(cwd, 'main.tf.json'), JSON.stringify(config));
  const what = `the providers ${providers.join(', ')} from the Terraform registry`;
  fetchWith(terraform, ['init', '-no-color', '-input=false'], what, { cwd });
  // With a plugin cache, these are links to folders, which a recursive listing may not enter.
  fs.cpSync(join(cwd, '.terraform/providers'), join(cwd, 'plugins'), { recursive: true, dereference: true });
  addToMirror(join(cwd, 'plugins'));
  fs.rmSync(cwd, { recursive: true });
}

function fetchMissing(names) {
  const programs = names.filter((name) => !findProgram(name));
  const providers = Object.keys(PROVIDERS).filter((name) => !findProvider(name));
  if (!programs.length && !providers.length) return;
  const micromamba = findProgram('micromamba');
  if (micromamba) return fromConda(micromamba, programs, providers);
  if (!programs.length) return fromRegistry(findProgram('terraform'), providers);
  const list = programs.map((name) => (PROGRAMS[name].minor ? `${name} (1.${PROGRAMS[name].minor} or later)` : name));
  throw new ToolError(`Missing ${list.join(', ')}: put them on PATH, or install micromamba, which fetches them.`);
}

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Two runs may start at once, and only one may install. */
async function exclusively(work) {
  const lock = join(HOME, 'lock');
  for (;;) {
    try {
      fs.symlinkSync(String(process.pid), lock);
      break;
    } catch (error) {
      if (error.code !== 'EEXIST') throw error;
      const holder = await fs.promises.readlink(lock).catch(() => undefined);
      if (holder && !isAlive(Number(holder))) fs.rmSync(lock, { force: true });
      await pause(200);
    }
  }
  try {
    work();
  } finally {
    fs.rmSync(lock);
  }
}

function writeCliConfig() {
  const file = join(HOME, 'cli.tfrc');
  const text = `provider_installation {\n  filesystem_mirror {\n    path = ${JSON.stringify(MIRROR)}\n  }\n}\n`;
  if (!fs.existsSync(file) || fs.readFileSync(file, 'utf8') !== text) fs.writeFileSync(file, text);
  return file;
}

const lookUp = (names, find) => Object.fromEntries(names.map((name) => [name, find(name)]));

/** Returns the paths of Terraform, the named programs and the providers, and the variables that select the mirror. */
export async function findTools(wanted = Object.keys(PROGRAMS)) {
  const unknown = wanted.find((name) => !PROGRAMS[name]);
  if (unknown) throw new ToolError(`No tool is called ${unknown}; use ${Object.keys(PROGRAMS).join(', ')}.`);
  const names = [...new Set(['terraform', ...wanted])];
  const look = () => ({
    programs: lookUp(names, findProgram),
    providers: lookUp(Object.keys(PROVIDERS), findProvider),
  });
  fs.mkdirSync(HOME, { recursive: true });
  let found = look();
  if (Object.values(found).flatMap(Object.values).includes(undefined)) {
    await exclusively(() => fetchMissing(names));
    found = look();
  }
  return {
    ...found,
    cache: join(HOME, 'cache'),
    env: { TF_CLI_CONFIG_FILE: writeCliConfig(), CHECKPOINT_DISABLE: '1' },
  };
}

/** Finds the tools and hands them to child processes (test/simulator/tools.ts). Exits with one line if it cannot. */
export async function useTools(names) {
  try {
    process.env.TALOS_PROXMOX_TOOLS = JSON.stringify(await findTools(names));
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    console.error(error.message);
    process.exit(1);
  }
}

/** Jest's global setup. */
export default async function setUp() {
  if (!process.env.TALOS_PROXMOX_TOOLS) await useTools();
}

if (
  process.argv[1] &&
  fs.existsSync(process.argv[1]) &&
  fs.realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)
) {
  const names = process.argv.slice(2);
  useTools(names.length ? names : undefined).then(() => console.log(process.env.TALOS_PROXMOX_TOOLS));
}
