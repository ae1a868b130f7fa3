// Gives each node its new Talos and its config before its VM restarts. ../route/one-reboot.ts says why.
import { writeFileSync } from 'node:fs';
import { clusterNames } from '../../contract/addresses';
import { installerSchematic, installerVersion } from '../../contract/metadata';
import { cached } from '../../util/data';
import { Talos, TRANSFER_SECONDS } from '../clients/talos';
import { reading } from '../context';
import { Project } from '../observe/project';
import { ClusterStage } from '../route/applies';
import { textOf } from '../system/json';
import { Plan } from '../system/plan';

interface StagedNode {
  readonly name: string;
  readonly address: string;
  readonly talos: Talos;
  /** The address of its `talos_machine`. */
  readonly machine: string;
  readonly installer: { readonly now: string; readonly goal: string };
  /** Unset if the node takes it without a reboot. If it is unknown, the next apply sends it, with another reboot. */
  readonly config?: string;
  readonly group: string;
  readonly stage: ClusterStage;
  /** Its new VM boots the goal, so it needs nothing ahead. */
  readonly isRebuilt: boolean;
}

/** @param plan that of the apply, which renders the new configs although it sends none */
function nodesOf(project: Project, stage: ClusterStage, plan: Plan): StagedNode[] {
  const { talos, wanted, recorded } = project.cluster(stage.cluster);
  return wanted.nodes.flatMap(({ name, group, installerImage: goal }) => {
    const address = recorded.nodes.find((node) => node.name === name)?.address;
    const { machine, config: source } = clusterNames(stage.cluster).node(name);
    const isRebuilt = stage.hold?.rebuilt?.includes(name) ?? false;
    const now = textOf(plan.changes.find((each) => each.address === machine)?.after.image);
    if (!address || !now || !goal || !(isRebuilt || stage.hold?.restarted?.includes(name))) return [];
    const rendered = textOf(plan.resources.find((each) => each.address === source)?.values.machine_configuration);
    const config = stage.hold?.notYetConfigured?.includes(name) ? rendered : undefined;
    return { name, address, talos, machine, installer: { now, goal }, config, group, stage, isRebuilt };
  });
}

const install = ({ talos, address }: StagedNode, image: string) =>
  talos.run(address, ['upgrade', '--image', image, '--no-reboot'], TRANSFER_SECONDS);

async function runsGoal({ talos, address, installer: { goal } }: StagedNode): Promise<boolean> {
  const schematic = installerSchematic(goal);
  if ((await talos.version(address)) !== installerVersion(goal)) return false;
  return !schematic || (await talos.schematic(address)) === schematic;
}

export class Staging {
  private readonly nodes: StagedNode[];
  private readonly rebuilt: StagedNode[];
  private readonly installs = new Map<StagedNode, Promise<unknown>>();
  private readonly configured = new Set<StagedNode>();

  public constructor(
    private readonly project: Project,
    stages: ClusterStage[],
    plan: Plan,
  ) {
    const all = stages.flatMap((stage) => nodesOf(project, stage, plan));
    this.nodes = all.filter(({ isRebuilt }) => !isRebuilt);
    this.rebuilt = all.filter(({ isRebuilt }) => isRebuilt);
  }

  public readonly beforeRestart = async (cluster: string, name: string): Promise<void> => {
    const node = this.nodes.find((each) => each.stage.cluster === cluster && each.name === name);
    if (!node) return;
    await this.installOnce(node);
    if (node.config) {
      this.configured.add(node);
      await this.stageConfig(node, node.config);
    }
    this.installAhead(node);
  };

  /**
   * After an apply that stopped, each node is to boot what it runs. An install also deletes all images but the last, so
   * without this a second try would leave a node no old Talos to fall back to.
   */
  public async undo(): Promise<void> {
    await Promise.allSettled(this.installs.values());
    const undoFor = async (node: StagedNode) => {
      if (this.configured.has(node)) await this.stageConfig(node, await node.talos.configText(node.address));
      if (!this.installs.has(node) || (await runsGoal(node))) return;
      this.project.context.err(`${node.name} has not restarted, so it gets its old Talos back...\n`);
      await install(node, node.installer.now);
    };
    const tryFor = async (node: StagedNode) => {
      const { unknown } = await reading(() => undoFor(node));
      if (unknown) this.warn(`${node.name} may take the change at its next boot, since ${unknown}`);
    };
    await Promise.all(this.nodes.map(tryFor));
  }

  /** The provider reads back only a node's version. Unless the state has its new extensions, it is upgraded again. */
  public async recordExtensions(): Promise<void> {
    const done: StagedNode[] = [];
    for (const node of [...this.installs.keys(), ...this.rebuilt]) {
      const isNew = installerSchematic(node.installer.now) !== installerSchematic(node.installer.goal);
      if (isNew && (await reading(() => runsGoal(node))).value) done.push(node);
    }
    if (done.length === 0) return;
    const { unknown } = await reading(async () => {
      const { state, terraform } = await this.project.despiteInterrupt();
      for (const { machine, installer } of done) {
        const values = state.resources.find(({ address }) => address === machine)?.values ?? {};
        values.image = installer.goal;
      }
      await terraform.pushState(state);
    });
    if (unknown) this.warn(`the nodes that have the new extensions will reboot once more, since ${unknown}`);
  }

  /**
   * A node that restarts by itself boots what it has installed. So only the next in turn gets it early, and only once
   * a node of its group has come back with it.
   */
  private installAhead(node: StagedNode): void {
    const turns = this.nodes.filter(({ stage, group }) => stage === node.stage && group === node.group);
    const [index, atOnce] = [turns.indexOf(node), node.stage.before.maxUnavailable[node.group] ?? 1];
    const next = turns[index + atOnce];
    // Its failure is reported in its own turn.
    if (next && index >= atOnce) this.installOnce(next).catch(() => undefined);
  }

  private async installOnce(node: StagedNode): Promise<void> {
    const { now, goal } = node.installer;
    if (now !== goal) await cached(this.installs, node, () => install(node, goal));
  }

  private async stageConfig({ talos, address }: StagedNode, text: string): Promise<void> {
    const file = this.project.context.privateFile();
    writeFileSync(file, text, { mode: 0o600 });
    await talos.run(address, ['apply-config', '--mode', 'staged', '--file', file]);
  }

  private warn(text: string): void {
    this.project.context.err(`warning: ${text}\n`);
  }
}
