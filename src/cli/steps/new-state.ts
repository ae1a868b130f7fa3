// Starts the new state of a cluster that is taken over. Each step changes nothing but the state, and can run again.
import { clusterNames } from '../../contract/addresses';
import { Found, FOUND_VARIABLE } from '../../contract/variants';
import { Mapping } from '../../util/data';
import { SavedPlan } from '../clients/terraform';
import { CommandError } from '../context';
import { declaredSlots } from '../observe/owner';
import { Project } from '../observe/project';
import { Step } from '../route/steps';
import { Rendered } from '../route/takeover';
import { blocksOf, textOf } from '../system/json';
import { asVariant, blockAt, setBlock, StackEdit } from '../system/stack-edits';
import { applyQuietly } from './apply';

function plan({ terraform, planArgs }: Project, targets: string[], edit: StackEdit, found?: Found): Promise<SavedPlan> {
  return terraform.plan({
    args: [...planArgs, ...targets.map((address) => `-target=${address}`)],
    edits: [(config) => delete config.import, edit],
    env: found && { [`TF_VAR_${FOUND_VARIABLE}`]: JSON.stringify(found) },
  });
}

function apply(project: Project, { plan: { changes }, file }: SavedPlan, mayChange: string[]): Promise<void> {
  const extra = changes.find(({ type, name, action }) => action !== 'none' && !mayChange.includes(`${type}.${name}`));
  if (!extra) return applyQuietly(project, file);
  const fix = "if the Proxmox provider's settings or the nodes depend on it, import it or apply it first with -target";
  throw new CommandError(`taking the VMs over would also ${extra.action} ${extra.address}; ${fix}`);
}

export async function renderConfigs(project: Project, found: Found): Promise<Rendered> {
  const { id, nodes, variants } = project.only.wanted;
  const addressOf = (name: string) => clusterNames(id).node(name).config;
  const targets = nodes.map(({ name }) => addressOf(name));
  const { resources } = (await plan(project, targets, asVariant(variants.configsAsFound), found)).plan;
  const rendered = (name: string) =>
    resources.find(({ address, values }) => address === addressOf(name) && values.machine_configuration);
  return Object.fromEntries(nodes.map(({ name }) => [name, textOf(rendered(name)?.values.machine_configuration)]));
}

/** Each block asks for nothing, so the plan only imports. */
export async function importVms(project: Project, { cluster, vms, holders }: Step<'importVms'>): Promise<void> {
  project.context.err('Importing the VMs into a new state. That changes none of them...\n');
  const names = clusterNames(cluster);
  const ofNodes = Object.entries(vms).map(([name, vm]) => ({ to: names.node(name).vm, vm }));
  const ofDisks = Object.entries(holders).map(([key, vm]) => ({ to: `${names.holders}["${key}"]`, vm }));
  const edit = (config: Mapping) => {
    const bare = (address: string, rest: Mapping) => {
      const { provider } = blockAt(config, address);
      setBlock(config, address, { provider, ...rest, lifecycle: { ignore_changes: 'all' } });
    };
    for (const { to, vm } of ofNodes) bare(to, { node_name: vm.host });
    const hosts = Object.fromEntries(Object.entries(holders).map(([key, { host }]) => [key, host]));
    bare(names.holders, { for_each: hosts, node_name: '${each.value}' });
    config.import = [...ofNodes, ...ofDisks].map(({ to, vm }) => ({ to, id: `${vm.host}/${vm.id}` }));
  };
  await apply(project, await plan(project, [...ofNodes.map(({ to }) => to), names.holders], edit), []);
}

/**
 * bpg/proxmox imports every disk, also a CSI plugin's volumes, and the next deploy would unplug those. Afterwards it
 * reads only the slots that the state has. test/contract/imports.test.ts holds both.
 */
export async function forgetForeignDisks(
  project: Project,
  { cluster, vms }: Step<'forgetForeignDisks'>,
): Promise<void> {
  const { state } = project;
  const before = JSON.stringify(state.file);
  for (const [name, vm] of Object.entries(vms)) {
    const values = state.resources.find(({ address }) => address === clusterNames(cluster).node(name).vm)?.values;
    // Without the tag, the plan is refused.
    const slots = declaredSlots(vm)?.map((slot) => `scsi${slot}`);
    if (values && slots) values.disk = blocksOf(values.disk).filter((disk) => slots.includes(String(disk.interface)));
  }
  if (JSON.stringify(state.file) === before) return;
  await project.terraform.pushState(state);
  await project.reload();
}

export async function writeRecords(project: Project, { cluster, found }: Step<'writeRecords'>): Promise<void> {
  const variant = project.cluster(cluster).wanted.variants.recordsAsFound;
  const planned = await plan(project, [clusterNames(cluster).adoption], asVariant(variant), found);
  await apply(project, planned, Object.keys(variant.blocks ?? {}));
}
