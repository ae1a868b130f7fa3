// Starts the new state of a cluster that is taken over. Each step plans an edited copy of the stack, changes nothing
// but the state, and can run again.
import { writeFileSync } from 'node:fs';
import { NodeRole } from '../../model/enums';
import { clusterNames, logicalId } from '../../contract/addresses';
import { ADOPTED, AdoptionRecord } from '../../contract/adoption';
import { TAGS } from '../../contract/tags';
import { at, Mapping } from '../../util/data';
import { CommandContext, CommandError } from '../context';
import { blockAt, planEdited } from '../edited-plan';
import { blocksOf, dig, numberOf, objectOf, parseJson, textOf } from '../system/json';
import { Plan } from '../system/plan';
import { withoutVariables } from '../commands/preview';
import { Cluster, Stack } from '../system/stack';
import { Terraform } from '../clients/terraform';
import { FoundNode, LostCluster } from '../route/takeover';
import { fixedSetting, GENERATED } from '../recovery/program';
import { withPrivateFile } from '../recovery/private-folder';
import { Vm } from '../clients/proxmox';
import { MachineSecrets } from '../system/secrets';

const SECRETS_VARIABLE = 'talos_proxmox_adopted_secrets';

/** Text from a node, as a value in Terraform's JSON. */
const asText = (text: unknown): string => String(text).replace(/([$%])\{/g, '$1$1{');

export const clusterNameIn = ({ config }: FoundNode): string | undefined =>
  textOf(at(config, 'KubeClusterConfig.clusterName') ?? at(config, 'cluster.clusterName'));

/** What the lost state had recorded when it made the node's VM. The node's config still shows it. */
const creationFacts = ({ config, address }: FoundNode): Mapping => ({
  at: ADOPTED,
  installer: asText(at(config, 'UnattendedInstallConfig.installer.image') ?? at(config, 'machine.install.image')),
  address,
  checks_secure_boot: JSON.stringify(config).includes('"checkSecurebootStatusOnEnroll":true') || undefined,
});

function setBlock(config: Mapping, address: string, block: Mapping): void {
  const [type = '', name = ''] = address.split('.');
  objectOf((objectOf(config.resource)[type] ??= {}))[name] = block;
}

export class NewState {
  private readonly names;

  public constructor(
    private readonly context: CommandContext,
    private readonly stack: Stack,
    private readonly cluster: Cluster,
    private readonly lost: LostCluster,
    private readonly planArgs: string[],
  ) {
    this.names = clusterNames(cluster.id);
  }

  /** By node, the config that the program will render once it has taken over, if a plan can know it. */
  public async renderConfigs(secrets: MachineSecrets): Promise<Map<string, string | undefined>> {
    const { names, lost } = this;
    const byNode = (value: (node: FoundNode) => unknown) =>
      Object.fromEntries(lost.nodes.map((node) => [node.name, value(node)]));
    const env = { ...this.context.env, [`TF_VAR_${SECRETS_VARIABLE}`]: JSON.stringify(secrets) };
    const targets = lost.nodes.map(({ name }) => names.node(name).config);
    const edit = (config: Mapping) => {
      config.variable = { ...objectOf(config.variable), [SECRETS_VARIABLE]: { type: 'string', sensitive: true } };
      const locals = objectOf(config.locals);
      Object.assign(locals, {
        [names.part('secrets')]: `\${jsondecode(var.${SECRETS_VARIABLE})}`,
        [names.part('hosts')]: byNode(({ vm }) => vm.host),
        [names.part('records')]: byNode(({ address }) => ({ address })),
        [names.part('anchor')]: (lost.nodes.find(({ vm }) => vm.tags.some(TAGS.anchor.matches)) ?? lost.nodes[0])?.name,
        ...(fixedSetting(this.stack, this.cluster.id, 'clusterName') === GENERATED && {
          [names.part('name')]: asText(lost.nodes.map(clusterNameIn)[0]),
        }),
      });
      for (const node of lost.nodes) locals[logicalId(names.node(node.name).atCreation)] = creationFacts(node);
    };
    const { resources } = await this.plan(targets, edit, async (plan) => plan, { ...this.context, env });
    const rendered = (address: string) =>
      resources.find(({ type, name, values }) => `data.${type}.${name}` === address && values.machine_configuration);
    return new Map(
      lost.nodes.map(({ name }) => [name, textOf(rendered(names.node(name).config)?.values.machine_configuration)]),
    );
  }

  /** Each block asks for nothing, so the plan only imports. */
  public async importVms(): Promise<void> {
    const { names, lost } = this;
    const vms: [string, Vm][] = [
      ...lost.nodes.map(({ name, vm }): [string, Vm] => [names.node(name).vm, vm]),
      ...Object.entries(lost.holders).map(([key, vm]): [string, Vm] => [`${names.holders}["${key}"]`, vm]),
    ];
    const edit = (config: Mapping) => {
      const bare = (address: string, rest: Mapping) => {
        const { provider } = blockAt(config, address);
        setBlock(config, address, { provider, ...rest, lifecycle: { ignore_changes: 'all' } });
      };
      for (const { name, vm } of lost.nodes) bare(names.node(name).vm, { node_name: vm.host });
      const hosts = Object.fromEntries(Object.entries(lost.holders).map(([key, { host }]) => [key, host]));
      bare(names.holders, { for_each: hosts, node_name: '${each.value}' });
      config.import = vms.map(([to, { host, id }]) => ({ to, id: `${host}/${id}` }));
    };
    await this.apply([...lost.nodes.map(({ name }) => names.node(name).vm), names.holders], edit, []);
  }

  /**
   * bpg/proxmox imports every disk, also a CSI plugin's volumes, and the next deploy would unplug those. Afterwards it
   * reads only the slots that the state has. test/contract/imports.test.ts holds both.
   */
  public async forgetForeignDisks(): Promise<void> {
    const terraform = new Terraform(this.context, this.stack.folder);
    const state = objectOf(parseJson(await terraform.run('state', 'pull')));
    const before = JSON.stringify(state);
    for (const { name, vm } of this.lost.nodes) {
      const address = this.names.node(name).vm;
      const resource = blocksOf(state.resources).find(
        (each) => !each.module && `${each.type}.${each.name}` === address,
      );
      const values = objectOf(dig(resource, 'instances', 0, 'attributes'));
      const tag = vm.tags.find((each) => each.startsWith(TAGS.disks.of('0-')));
      // Without the tag, the plan is refused.
      const slots = [...(tag ?? '').matchAll(/\.(\d+)-/g)].map(([, slot]) => `scsi${slot}`);
      if (tag) values.disk = blocksOf(values.disk).filter((disk) => slots.includes(String(disk.interface)));
    }
    if (JSON.stringify(state) === before) return;
    await withPrivateFile(this.context, (file) => {
      writeFileSync(file, JSON.stringify({ ...state, serial: (numberOf(state.serial) ?? 0) + 1 }), { mode: 0o600 });
      return terraform.run('state', 'push', file);
    });
  }

  /** The record of the adoption comes last, since it lets a deploy go ahead. */
  public async writeRecords(adoption: AdoptionRecord): Promise<void> {
    const { names, lost, cluster, stack } = this;
    // With these two in the state, the first deploy refuses hardware that was edited in Proxmox.
    const records: Record<string, Mapping> = {
      [names.hardwareChanged]: { input: ADOPTED },
      [names.hardwareEdited]: { input: ADOPTED },
    };
    for (const node of lost.nodes) {
      const own = names.node(node.name);
      records[own.creationRecord] = { input: creationFacts(node), triggers_replace: String(node.vm.id) };
      const { triggers_replace: mac } = blockAt(stack.config, own.lease);
      const isMember = cluster.nodes.some(({ name, role }) => name === node.name && role === NodeRole.CONTROL_PLANE);
      if (isMember && mac) records[own.lease] = { input: { address: node.address }, triggers_replace: mac };
    }
    records[names.adoption] = { input: adoption, depends_on: Object.keys(records) };
    const edit = (config: Mapping) => Object.entries(records).forEach(([to, block]) => setBlock(config, to, block));
    await this.apply([names.adoption], edit, Object.keys(records));
  }

  private apply(targets: string[], edit: (config: Mapping) => void, mayChange: string[]): Promise<unknown> {
    return this.plan(targets, edit, ({ changes }, file) => {
      const extra = changes.find(({ address, action }) => action !== 'none' && !mayChange.includes(address));
      if (!extra) return new Terraform(this.context, this.stack.folder).run('apply', '-input=false', '-no-color', file);
      const fix = "if the Proxmox provider's settings depend on it, apply it first with -target";
      throw new CommandError(`importing the VMs would also ${extra.action} ${extra.address}; ${fix}`);
    });
  }

  private async plan<T>(
    targets: string[],
    edit: (config: Mapping) => void,
    use: (plan: Plan, file: string) => Promise<T>,
    context = this.context,
  ): Promise<T> {
    const args = [...this.planArgs, ...targets.map((address) => `-target=${address}`)];
    const withoutImports = (config: Mapping) => (delete config.import, edit(config));
    try {
      return await withPrivateFile(context, async (file) =>
        use(await planEdited(context, this.stack, args, file, withoutImports), file),
      );
    } catch (error) {
      if (error instanceof CommandError) error.message = withoutVariables(error.message, this.stack, context.env);
      throw error;
    }
  }
}
