import { statSync } from 'node:fs';
import { join } from 'node:path';
import { Deployment, Lab, LabOptions, openLab, Run } from '../test/simulator';
import { Stack } from './stack';

/** A VM's refresh makes six calls. */
export const SLOW_API = { durations: { vmRefresh: 0.6 } };

/** Runs `work` in a lab, and closes it. */
export async function inLab<T>(work: (lab: Lab) => Promise<T>, options?: LabOptions): Promise<T> {
  const lab = await openLab(options);
  // Terraform is silent for long while it builds the graph of a hundred nodes.
  lab.patienceMs *= 10;
  try {
    return await work(lab);
  } finally {
    await lab.close();
  }
}

/** A deploy counts only if it passes and leaves every node ready. */
export async function deploy(lab: Lab, stack: Stack): Promise<Deployment> {
  const result = await lab.deploy(stack, { secondPlan: false });
  if (!result.ok) throw new Error(result.error);
  if (result.notReady.length > 0) throw new Error(`Not ready after the deploy: ${result.notReady.join(', ')}`);
  return result;
}

export async function emptyPlan(lab: Lab): Promise<Run> {
  const run = await lab.terraform('plan', '-no-color', '-input=false', '-detailed-exitcode');
  if (run.code !== 0) throw new Error(`The plan is not empty:\n${run.stdout}${run.stderr}`);
  return run;
}

export const megabytesOf = (lab: Lab): number => statSync(join(lab.directory, 'terraform.tfstate')).size / 1e6;
