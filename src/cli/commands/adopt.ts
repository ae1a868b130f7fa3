import { relative } from 'node:path';
import { NodeRole } from '../../model/enums';
import { CommandError, Context, EXIT, Interrupted, reading, Refused } from '../context';
import { inspect } from '../observe/inspect';
import { observe } from '../observe/observe';
import { Cluster, Project } from '../observe/project';
import { configDifferences, foundIn, LostCluster, lostTagOf, routeTakeover, whyNotTakeOver } from '../route/takeover';
import { renderConfigs } from '../steps/new-state';
import { carryOut } from '../steps/run';
import { count, printBlocks } from '../system/output';
import { ignoreFile } from '../system/secret-files';
import { MachineSecrets, readBundle } from '../system/secrets';
import { userPath } from '../system/stack';
import { currentStack, SynthOptions } from '../system/synth';

export interface AdoptOptions extends SynthOptions {
  readonly lostState?: boolean;
  readonly secrets?: string;
  readonly acceptChanges?: boolean;
}

export async function adopt(context: Context, options: AdoptOptions, planArgs: string[]): Promise<number> {
  if (!options.lostState)
    throw new CommandError('pass --lost-state, or --talosconfig for a cluster that was made elsewhere');
  if (planArgs[0]?.startsWith('-') === false) throw new CommandError('name the secrets file with --secrets');
  const project = await Project.open(context, await currentStack(context, options), planArgs);
  const { only: cluster } = project;
  const { id } = cluster.wanted;
  const [ownTag, lostTag] = cluster.recorded.stateTags;
  if (ownTag) {
    const advice = lostTag
      ? 'deploy to finish taking it over'
      : 'to replace a state that is of no use, see docs/recovery.md';
    throw new CommandError(`the state is not lost: it has cluster ${id}; ${advice}`);
  }
  const file = userPath(context, options.secrets ?? cluster.wanted.secrets.file ?? 'secrets.yaml');
  const secrets = (cluster.secretsFromFile = readBundle(file));
  ignoreFile(context, file);
  try {
    context.err(`Checking the VMs and nodes of cluster ${id}...\n`);
    const lost = await observeLost(cluster, secrets);
    // The configs can be rendered only for a cluster that passes these checks.
    const obstacle = whyNotTakeOver(lost);
    if (obstacle) throw new Refused([obstacle]);
    const rendered = await renderConfigs(project, foundIn(lost));
    const acceptChanges = options.acceptChanges ?? false;
    for (const text of acceptChanges ? configDifferences(lost, rendered).values() : [])
      context.err(`warning: ${text}\n`);
    // These steps change only the state, so one observation serves them all.
    await carryOut(project, { route: async (done) => routeTakeover(lost, rendered, acceptChanges, done) });
    printBlocks(context, [
      [`Found ${count(lost.nodes.length, 'healthy node')}. Give the cluster these props, and deploy:`],
      linesFor(lost, relative(context.cwd, file)).map((line) => `  ${line}`),
      ['They stay in the program for as long as the cluster lives.'],
    ]);
    return EXIT.ok;
  } catch (error) {
    if (error instanceof Refused) error.outcome ??= `Cluster ${id} was not taken over. See docs/recovery.md.`;
    throw error instanceof Interrupted ? new Interrupted('interrupted; run the same command again to resume') : error;
  }
}

async function observeLost(cluster: Cluster, secrets: MachineSecrets): Promise<LostCluster> {
  const seen = await observe(cluster);
  const running = seen.nodes.map(async ({ name, address }) => [
    name,
    address.value === undefined ? address : await reading(() => inspect(cluster.talos, address.value)),
  ]);
  return { ...seen, secrets, running: Object.fromEntries(await Promise.all(running)) };
}

const quoted = (text: unknown): string => `'${String(text).replace(/['\\]/g, '\\$&')}'`;

function linesFor(lost: LostCluster, secretsFile: string): string[] {
  const { kubernetesVersion, generatesName, secrets } = lost.wanted;
  const fields = {
    stateTag: lostTagOf(lost),
    kubernetesVersion,
    ...(generatesName && { generatedName: foundIn(lost).clusterName }),
  };
  const props = Object.entries(fields).map(([key, value]) => `${key}: ${quoted(value)}`);
  const old = lost.wanted.oldNodes.map(({ name, role, address }) => {
    const member = role === NodeRole.WORKER ? 'WORKER' : 'CONTROL_PLANE';
    return `${quoted(name)}: { role: NodeRole.${member}, address: ${quoted(address)} }`;
  });
  if (old.length > 0) props.push(`oldNodes: { ${old.join(', ')} }`);
  return [
    ...(secrets.kind === 'attributes' ? [] : [`secrets: Secrets.fromFile(${quoted(secretsFile)}),`]),
    `adopt: { ${props.join(', ')} },`,
  ];
}
