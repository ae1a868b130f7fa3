// `adopt --talosconfig`: reads a cluster that was made elsewhere, and writes the program whose nodes join it.
import { lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { at, isSet } from '../../util/data';
import { secretsText } from '../adopt/bundle';
import { nodeObstacles, OMNI, refuseAny, secretObstacles } from '../adopt/obstacles';
import { NewFile } from '../adopt/patch-files';
import { leftOutLines, planAdoption } from '../adopt/plan';
import { SECRETS_FILE } from '../adopt/program';
import { bundleOf, generatedConfigs, Survey, survey } from '../adopt/survey';
import { readTalosconfig } from '../adopt/talosconfig';
import { Talos } from '../clients/talos';
import { CommandError, Context, EXIT, Refused } from '../context';
import { count, printBlocks } from '../system/output';
import { ignoreInGit } from '../system/secret-files';
import { userPath } from '../system/stack';
import { installSteps, writeProject } from './init';

export interface AdoptClusterOptions {
  readonly talosconfig: string;
  readonly nodes?: string;
  readonly firstAddress?: string;
}

const SECRET_FILES = [SECRETS_FILE, 'old-configs', 'patches/*.secret.yaml'];

function talosFor(context: Context, path: string): Talos {
  const { text: talosconfig, login } = readTalosconfig(path);
  refuseAny(isSet(at(login, 'auth.siderov1')) ? [OMNI] : []);
  return new Talos(context, () => ({ talosconfig }));
}

/** All or none. A file that is already as it should be is no obstacle, so a second run passes. */
function write(context: Context, files: NewFile[]): void {
  const pathOf = ({ path }: NewFile) => join(context.cwd, path);
  const existing = files.filter((file) => lstatSync(pathOf(file), { throwIfNoEntry: false }));
  const taken = existing.filter(
    (file) => !lstatSync(pathOf(file)).isFile() || readFileSync(pathOf(file), 'utf8') !== file.text,
  );
  if (taken.length > 0) {
    throw new CommandError(`will not overwrite ${taken.map(({ path }) => path).join(', ')}; run this in a new folder`);
  }
  ignoreInGit(context, context.cwd, SECRET_FILES);
  for (const file of files.filter((each) => !existing.includes(each))) {
    mkdirSync(dirname(pathOf(file)), { recursive: true });
    writeFileSync(pathOf(file), file.text, { flag: 'wx', mode: file.isSecret ? 0o600 : 0o666 });
  }
}

function volumeLines({ nodes, storage }: Survey): string[] {
  if (!storage.value) return [`Kubernetes does not tell which volumes there are: ${storage.unknown}`];
  const local = storage.value.volumes.filter(({ kind }) => kind === 'local');
  return nodes.map(({ name }) => {
    const claims = local.filter(({ copies }) => copies.some(({ node }) => node === name)).flatMap((it) => it.claims);
    return `${name}: ${claims.join(', ') || 'none'}`;
  });
}

const section = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`)] : [];

export async function adoptCluster(context: Context, options: AdoptClusterOptions): Promise<number> {
  const [address] = options.nodes?.split(',') ?? [];
  if (!address) throw new CommandError('pass --nodes with the address of a control plane');
  try {
    const talos = talosFor(context, userPath(context, options.talosconfig));
    context.err(`Reading the cluster at ${address}. That changes nothing...\n`);
    const found = await survey(context, talos, address);
    const { nodes } = found;
    refuseAny(nodeObstacles(nodes));
    const bundle = await bundleOf(context, nodes[0]);
    refuseAny(secretObstacles(bundle));
    const secrets = secretsText(bundle);
    const plan = planAdoption(nodes, await generatedConfigs(context, nodes[0], secrets), options.firstAddress);
    refuseAny(plan.obstacles);

    context.signal.throwIfAborted();
    const files = [...plan.files, { path: SECRETS_FILE, text: secrets, isSecret: true }];
    write(context, files);
    const steps = [
      ...installSteps(context),
      'Back up the files that Git ignores, and read main.ts',
      'Stop using the tool that made the cluster: it could start a retired VM again',
      'npx talos-proxmox deploy',
      'Raise a count and deploy, then npx talos-proxmox retire NAME, until no old node is left. See docs/migrating.md',
    ];
    printBlocks(context, [
      [`Found ${count(nodes.length, 'node')}, and a healthy etcd.`],
      [
        ...files.map(({ path, isSecret }) => `Wrote ${path}${isSecret ? ' (secret; Git ignores it)' : ''}`),
        ...writeProject(context),
      ],
      section('Left out. old-configs has the values:', leftOutLines(plan.leftOut)),
      section('Local volumes and host paths. Their data does not move by itself:', volumeLines(found)),
      section('Take care:', plan.cautions),
      section(
        'Next:',
        steps.map((step, index) => `${index + 1}. ${step}`),
      ),
    ]);
    return EXIT.ok;
  } catch (error) {
    if (error instanceof Refused) error.outcome = 'Nothing was written. See docs/migrating.md.';
    throw error;
  }
}
