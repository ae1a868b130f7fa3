import { Deployment, Lab, LabOptions, openLab } from '../test/simulator';
import { Stack } from './stack';

/** Runs `work` in a lab, and closes it. */
export async function inLab<T>(work: (lab: Lab) => Promise<T>, options?: LabOptions): Promise<T> {
  const lab = await openLab(options);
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
