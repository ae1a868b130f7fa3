// The stacks of a deploy in several applies.
import { writeFileSync } from 'node:fs';
import * as v from 'valibot';
import { clusterNames } from '../../contract/addresses';
import { HOLD_CONTEXT } from '../../contract/hold';
import { CommandError, reading } from '../context';
import { Project } from '../observe/project';
import { ClusterStage } from '../route/applies';
import { Stack } from '../system/stack';
import { stackWith } from '../system/synth';

const Machine = v.object({ machine_configuration: v.string() });

/** Runs the app for each apply. That is done before the first, so that a later edit of the program reaches none. */
export async function heldStacks({ context, stack }: Project, applies: ClusterStage[][]): Promise<Stack[]> {
  const stacks: Stack[] = [];
  for (const stages of applies) {
    const holds = Object.fromEntries(stages.flatMap(({ cluster, hold }) => (hold ? [[cluster, hold]] : [])));
    const isGoal = Object.keys(holds).length === 0;
    const { value, unknown } = await reading(() =>
      isGoal ? stack : stackWith(context, stack, { [HOLD_CONTEXT]: holds }),
    );
    if (!value) {
      const cause = `this change takes ${applies.length} applies, and in apply ${stacks.length + 1} ${unknown}`;
      throw new CommandError(`${cause}.\nDeploy the new versions by themselves first, and then the other edits.`);
    }
    stacks.push(value);
  }
  return stacks;
}

/** The option of `terraform plan` that gives a held stack the configs which its nodes are to keep. */
export function sentConfigs({ context, state }: Project, stages: ClusterStage[]): string[] {
  const variables = stages.flatMap(({ cluster, hold }) => {
    const names = clusterNames(cluster);
    const configOf = (name: string) => [name, state.read(names.node(name).machine, Machine)?.machine_configuration];
    const keeping = [...(hold?.notYetDeleted ?? []).map(({ name }) => name), ...(hold?.notYetConfigured ?? [])];
    return keeping.length > 0 ? [[names.sentConfigs, Object.fromEntries(keeping.map(configOf))]] : [];
  });
  if (variables.length === 0) return [];
  const file = `${context.privateFile()}.tfvars.json`;
  writeFileSync(file, JSON.stringify(Object.fromEntries(variables)), { mode: 0o600 });
  return [`-var-file=${file}`];
}
