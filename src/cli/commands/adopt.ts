import { relative } from 'node:path';
import { clusterNames } from '../../contract/addresses';
import { CheckedNode } from '../../contract/adoption';
import { sha256 } from '../../contract/identity';
import { unique } from '../../util/data';
import { CommandContext, CommandError, EXIT, Interrupted } from '../context';
import { loadState } from './deploy';
import { blockAt } from '../edited-plan';
import { dig } from '../system/json';
import { count, printBlocks } from '../system/output';
import { configOf, diffConfigs, keysOf } from '../system/config-diff';
import { Cluster, findClusters, onlyCluster, Stack, userPath } from '../system/stack';
import { synthesize, SynthOptions } from '../system/synth';
import { Terraform } from '../clients/terraform';
import { findLostCluster, FoundNode, LostCluster, Refusal } from '../route/takeover';
import { clusterNameIn, NewState } from '../steps/new-state';
import { fixedSetting, GENERATED, kubernetesVersionOf } from '../recovery/program';
import { readBundle, secretsFileOf } from '../system/secrets';

export interface AdoptOptions extends SynthOptions {
  readonly secrets?: string;
  readonly acceptChanges?: boolean;
}

export async function adopt(context: CommandContext, options: AdoptOptions, planArgs: string[]): Promise<number> {
  if (planArgs[0]?.startsWith('-') === false) throw new CommandError('name the secrets file with --secrets');
  await synthesize(context, options);
  const stack = findClusters(context, options);
  const cluster = onlyCluster(stack);
  const { fixed } = clusterNames(cluster.id);
  const record = (await loadState(context, stack)).find(({ type, name }) => `${type}.${name}` === fixed);
  if (record) {
    const advice = dig(record.values, 'input', 'value', 'adoptedFrom')
      ? 'deploy to finish taking it over'
      : 'to replace a state that is of no use, see docs/recovery.md';
    throw new CommandError(`the state is not lost: it has cluster ${cluster.id}; ${advice}`);
  }
  const file = userPath(context, options.secrets ?? secretsFileOf(stack, cluster.id) ?? 'secrets.yaml');
  const secrets = readBundle(file);
  try {
    context.err(`Checking the VMs and nodes of cluster ${cluster.id}...\n`);
    const lost = await findLostCluster(context, stack, cluster, secrets);
    await new Terraform(context, stack.folder).init();
    const state = new NewState(context, stack, cluster, lost, planArgs);
    const nodes = compareConfigs(context, options, stack, cluster, lost, await state.renderConfigs(secrets));

    context.err('Importing the VMs into a new state. That changes none of them...\n');
    await state.importVms();
    await state.forgetForeignDisks();
    await state.writeRecords({ state_tag: lost.stateTag, nodes });
    printBlocks(context, [
      [`Found ${count(lost.nodes.length, 'healthy node')}. Give the cluster these props, and deploy:`],
      linesFor(stack, cluster, lost, relative(context.cwd, file)).map((line) => `  ${line}`),
      ['They stay in the program for as long as the cluster lives.'],
    ]);
    return EXIT.ok;
  } catch (error) {
    if (error instanceof Interrupted) throw new Interrupted('interrupted; run the same command again to resume');
    if (!(error instanceof Refusal)) throw error;
    const problems = error.problems.map((problem) => `  ${problem}\n`).join('');
    context.err(`\nCannot take cluster ${cluster.id} over:\n${problems}${error.message}\n`);
    context.err('Nothing was changed. See docs/recovery.md.\n');
    return EXIT.findings;
  }
}

/** It names the fields that differ, and no value, since any may be a secret. */
function compareConfigs(
  context: CommandContext,
  { acceptChanges }: AdoptOptions,
  { config }: Stack,
  { id }: Cluster,
  { nodes }: LostCluster,
  rendered: Map<string, string | undefined>,
): Record<string, CheckedNode> {
  const differenceOf = (node: FoundNode) => {
    const wanted = configOf(rendered.get(node.name));
    if (!wanted) return `the config of ${node.name} depends on a value that is known only in the apply`;
    const fields = unique(diffConfigs(node.config, wanted).map(({ path }) => keysOf(path).slice(0, 3).join('.')));
    return fields.length > 0 ? `the config of ${node.name} would change in ${fields.join(', ')}` : undefined;
  };
  const differences = nodes.map(differenceOf);
  const problems = differences.filter((each) => each !== undefined);
  if (problems.length > 0 && !acceptChanges) {
    throw new Refusal(
      problems,
      'Put the program back as it was last deployed. Or pass --accept-changes: the deploy then sends these edits ' +
        'node by node, and a node may reboot for them.',
    );
  }
  for (const problem of problems) context.err(`warning: ${problem}\n`);
  const checked = ({ name }: FoundNode, index: number): [string, CheckedNode] => {
    const [text, image] = [rendered.get(name), String(blockAt(config, clusterNames(id).node(name).machine).image)];
    return [
      name,
      { config: text ? sha256(text) : '', image: image.includes('{') ? '' : image, same: !differences[index] },
    ];
  };
  return Object.fromEntries(nodes.map(checked));
}

const quoted = (text: unknown): string => `'${String(text).replace(/['\\]/g, '\\$&')}'`;

function linesFor(stack: Stack, { id }: Cluster, { stateTag, nodes }: LostCluster, secretsFile: string): string[] {
  const fields = {
    stateTag,
    kubernetesVersion: kubernetesVersionOf(stack, id),
    ...(fixedSetting(stack, id, 'clusterName') === GENERATED && { generatedName: nodes.map(clusterNameIn)[0] }),
  };
  const props = Object.entries(fields).map(([key, value]) => `${key}: ${quoted(value)}`);
  return [
    ...(fixedSetting(stack, id, 'secrets') === 'attributes'
      ? []
      : [`secrets: Secrets.fromFile(${quoted(secretsFile)}),`]),
    `adopt: { ${props.join(', ')} },`,
  ];
}
