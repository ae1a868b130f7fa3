import { parseAllDocuments } from 'yaml';
import { openLab } from '../simulator';
import { validateConfig } from '../simulator/talosctl/config';

/** Runs `use` with an empty lab. */
export async function inLab(options, use) {
  const lab = await openLab(options);
  try {
    await use(lab);
  } finally {
    await lab.close();
  }
}

export const documentsIn = (yaml) => parseAllDocuments(yaml).map((document) => document.toJS());

/** A node's config: the main document, and the others by `ofKind`. */
export function configOf({ machineConfiguration }) {
  const [main, ...others] = documentsIn(machineConfiguration);
  return { ...main, ofKind: (kind) => others.filter((document) => document.kind === kind) };
}

export const mapOf = (nodes, value) => Object.fromEntries(Object.keys(nodes).map((name) => [name, value(nodes[name])]));

/** The deploy passed, left nothing to do, and every node runs a config that `talosctl validate --strict` accepts. */
export async function expectCluster(deployed) {
  expect(deployed.error).toBeUndefined();
  expect(deployed.secondPlanEmpty ? '' : deployed.output.slice(-3000)).toBe('');
  expect(deployed).toMatchObject({
    notReady: [],
    missingVolumes: [],
    pendingHardware: [],
    adopted: [],
    splitBrain: false,
  });
  const nodes = Object.values<{ role; hostname; validated; machineConfiguration }>(deployed.nodes);
  const controlPlanes = nodes.filter(({ role }) => role === 'controlplane');
  expect(deployed.etcdMembers).toEqual(controlPlanes.map(({ hostname }) => hostname).sort());
  for (const { validated, machineConfiguration } of nodes) {
    expect([validated, await validateConfig(machineConfiguration, 'cloud')]).toEqual([true, undefined]);
  }
}
