import { deploy, inLab } from '../lab';
import { CONTROL_PLANES } from '../programs/cluster.cjs';
import { Result } from '../result';
import { describe, libraryStack } from '../stack';

const SHAPE = { nodes: 33, maxUnavailable: 5 };

export async function* upgrade(): AsyncGenerator<Result> {
  const { seconds, events, upgraded, maxControlPlanesDown, maxWorkersDown } = await inLab(async (lab) => {
    await deploy(lab, libraryStack({ ...SHAPE, talosVersion: 'v1.13.8' }));
    return deploy(lab, libraryStack({ ...SHAPE, talosVersion: 'v1.13.9' }));
  });
  if (upgraded.length !== SHAPE.nodes || maxControlPlanesDown > 1 || maxWorkersDown > SHAPE.maxUnavailable) {
    throw new Error('The upgrade missed a node, or took too many down');
  }

  const at = (node: string, name: string) =>
    events.find((each) => each.node === node && each.event === name)?.at ?? NaN;
  const quickest = (group: string) =>
    Math.min(
      ...upgraded
        .filter((node) => node.startsWith(`lab-${group}-`))
        .map((node) => at(node, 'upgrade-end') - at(node, 'upgrade-start')),
    );
  // Control planes singly, then full waves of workers, with no pause, no health check and no download.
  const waves = Math.ceil((SHAPE.nodes - CONTROL_PLANES) / SHAPE.maxUnavailable);
  const baseline = CONTROL_PLANES * quickest('cp') + waves * quickest('apps');
  yield { name: `Talos upgrade, ${describe(SHAPE)}`, unit: 'simulated s', figure: seconds, baseline, goal: 1.15 };
}
