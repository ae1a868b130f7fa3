// Runs contract tests side by side. Each has resources of its own, and one `terraform apply` serves the next step of
// them all, so a further test costs no further run of Terraform.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as turn } from 'node:timers/promises';
import { Site, VmEvent, VmView } from './site.support';

type Values = Record<string, unknown>;

/** Blocks by type, such as `proxmox_download_file` or `data.proxmox_virtual_environment_vms`. Each gets the test's name. */
export type Blocks = Record<string, Values>;

export interface Outcome {
  /** On one line. Empty if this test's blocks had none. */
  error: string;
  /** The planned action, by type. */
  planned: Record<string, string>;
  /** The attributes in the state, by type. */
  state: Record<string, Values | undefined>;
  /** What happened to the VM with the test's ID. */
  events: VmEvent['event'][];
  /** That VM at each event, and afterwards. */
  at: Partial<Record<VmEvent['event'], VmView>>;
  vm?: VmView;
}

export interface Trial {
  site: Site;
  /** The name of this test's blocks. */
  name: string;
  /** This ID and the next nine are this test's. */
  vmId: number;
  /** Applies these blocks, or else the last ones again. `imports` gives the IDs to import, by type. */
  apply(blocks?: Blocks, imports?: Record<string, string>): Promise<Outcome>;
}

interface Step {
  trial: Trial;
  blocks: Blocks;
  imports: Record<string, string>;
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}

/** A line of `terraform apply -json`. */
interface Message {
  type: string;
  diagnostic?: { severity: string; summary: string; detail: string; address?: string };
  change?: { action: string; resource: { resource_type: string; resource_name: string } };
}

interface State {
  resources: { mode: string; type: string; name: string; instances: { attributes: Values }[] }[];
}

function configOf(steps: Step[]): Values {
  const config: Record<string, Record<string, Values>> = {};
  for (const { trial, blocks } of steps) {
    for (const [key, body] of Object.entries(blocks)) {
      const section = (config[key.startsWith('data.') ? 'data' : 'resource'] ??= {});
      (section[key.replace('data.', '')] ??= {})[trial.name] = body;
    }
  }
  const imports = steps.flatMap(({ trial, imports }) =>
    Object.entries(imports).map(([type, id]) => ({ to: `${type}.${trial.name}`, id })),
  );
  const terraform = { required_providers: { proxmox: { source: 'bpg/proxmox' } } };
  return { terraform, ...config, ...(imports.length && { import: imports }) };
}

/** Returns the new state. The resources of tests that have ended leave the state, and stay in Proxmox. */
async function applyAll(site: Site, steps: Step[], old?: State): Promise<State> {
  const file = (name: string) => join(site.lab.directory, name);
  const resources = old?.resources.filter(({ name }) => steps.some(({ trial }) => trial.name === name));
  if (old) writeFileSync(file('terraform.tfstate'), JSON.stringify({ ...old, resources }));
  writeFileSync(file('cdk.tf.json'), JSON.stringify(configOf(steps)));

  const seen = site.events().length;
  const { stdout, stderr } = await site.lab.terraform('apply', '-json', '-auto-approve', '-parallelism=100');
  const messages = stdout.split('\n').flatMap((line) => (line ? [JSON.parse(line) as Message] : []));
  const errors = messages.flatMap(({ diagnostic: each }) =>
    each?.severity === 'error' ? [`${each.address ?? ''} ${each.summary} ${each.detail}`.replace(/\s+/g, ' ')] : [],
  );
  // The error of a resource that has left the configuration has no address, but names its VM's ID.
  const isOf = ({ vmId }: Trial, text: string) => new RegExp(`\\b(VM |case|:)${vmId}\\b`).test(text);
  const hasStray = errors.some((text) => !steps.some(({ trial }) => isOf(trial, text)));
  // One refused plan stops every test's apply, so such a case cannot share a batch.
  if (!messages.some(({ type }) => type === 'change_summary') || hasStray)
    throw new Error(`Terraform failed as a whole:\n${errors.join('\n')}${stderr}`);

  const state = JSON.parse(readFileSync(file('terraform.tfstate'), 'utf8')) as State;
  const happened = site.events().slice(seen);
  for (const { trial, resolve } of steps) {
    const events = happened.filter(({ vmId }) => vmId === trial.vmId);
    const changes = messages.flatMap(({ type, change }) =>
      type === 'planned_change' && change?.resource.resource_name === trial.name ? [change] : [],
    );
    const stored = state.resources.filter(({ name }) => name === trial.name);
    resolve({
      error: errors.filter((text) => isOf(trial, text)).join(' '),
      planned: Object.fromEntries(changes.map(({ resource, action }) => [resource.resource_type, action])),
      state: Object.fromEntries(
        stored.map(({ mode, type, instances }) => [mode === 'data' ? `data.${type}` : type, instances[0]?.attributes]),
      ),
      events: events.map(({ event }) => event),
      at: Object.fromEntries(events.map(({ event, vm }) => [event, vm])),
      vm: site.vm(trial.vmId),
    });
  }
  return state;
}

/** Runs every body to its end, and tells how each ended. */
export async function runBatch(site: Site, bodies: ((trial: Trial) => Promise<void>)[]) {
  const waiting: Step[] = [];
  const ends = Promise.allSettled(
    bodies.map(async (body, index) => {
      const vmId = 1000 + 10 * index;
      let last: Blocks = {};
      const apply: Trial['apply'] = (blocks = last, imports = {}) =>
        new Promise((resolve, reject) => waiting.push({ trial, blocks: (last = blocks), imports, resolve, reject }));
      const trial: Trial = { site, name: `case${vmId}`, vmId, apply };
      await body(trial);
    }),
  );
  let state: State | undefined;
  // A body waits for nothing but `apply`, so after one turn each has asked for its next step or has ended.
  for (await turn(); waiting.length; await turn()) {
    const steps = waiting.splice(0);
    try {
      state = await applyAll(site, steps, state);
    } catch (error) {
      for (const { reject } of steps) reject(error);
    }
  }
  return ends;
}
