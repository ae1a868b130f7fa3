// Gives each node its new Talos and its config before its VM restarts. ../route/one-reboot.ts says why.
import { writeFileSync } from 'node:fs';
import { clusterNames } from '../../contract/addresses';
import { cached } from '../../util/data';
import { TRANSFER_SECONDS } from '../clients/talos';
import { CommandError } from '../context';
import { Project } from '../observe/project';
import { ClusterStage } from '../route/applies';
import { textOf } from '../system/json';
import { Plan } from '../system/plan';

export class Staging {
  private readonly installs = new Map<string, Promise<unknown>>();

  /** @param plan that of the apply, which renders the new configs although it sends none */
  public constructor(
    private readonly project: Project,
    private readonly stages: ClusterStage[],
    private readonly plan: Plan,
  ) {}

  public readonly beforeRestart = async (cluster: string, name: string): Promise<void> => {
    const stage = this.stages.find((each) => each.cluster === cluster && each.isStaged);
    if (!stage) return;
    await this.install(stage, name);
    if (stage.hold?.notYetConfigured?.includes(name)) await this.stageConfig(cluster, name);
    this.installAhead(stage, name);
  };

  /** No install outlasts the apply. */
  public async end(): Promise<void> {
    await Promise.allSettled(this.installs.values());
  }

  /**
   * A node that restarts by itself boots what it has installed. So only the next in turn gets it early, and only once
   * a node of its group has come back with it.
   */
  private installAhead(stage: ClusterStage, name: string): void {
    const { nodes, maxUnavailable } = stage.before;
    const group = nodes.find((node) => node.name === name)?.goal?.group ?? '';
    const turns = nodes.filter((node) => node.goal?.group === group && stage.move.restart?.includes(node.name));
    const [index, atOnce] = [turns.findIndex((node) => node.name === name), maxUnavailable[group] ?? 1];
    const next = turns[index + atOnce];
    // Its failure is reported in its own turn.
    if (next && index >= atOnce) this.install(stage, next.name).catch(() => undefined);
  }

  private install({ cluster, move }: ClusterStage, name: string): Promise<unknown> {
    if (!move.talos?.[name]) return Promise.resolve();
    const { talos, wanted } = this.project.cluster(cluster);
    const image = wanted.nodes.find((node) => node.name === name)?.installerImage ?? '';
    const args = ['upgrade', '--image', image, '--no-reboot'];
    return cached(this.installs, `${cluster} ${name}`, () =>
      talos.run(this.addressOf(cluster, name), args, TRANSFER_SECONDS),
    );
  }

  private async stageConfig(cluster: string, name: string): Promise<void> {
    const { config } = clusterNames(cluster).node(name);
    const text = textOf(this.plan.resources.find(({ address }) => address === config)?.values.machine_configuration);
    // The next apply then sends it, at the price of another reboot.
    if (!text) return;
    const file = this.project.context.privateFile();
    writeFileSync(file, text, { mode: 0o600 });
    const { talos } = this.project.cluster(cluster);
    await talos.run(this.addressOf(cluster, name), ['apply-config', '--mode', 'staged', '--file', file]);
  }

  private addressOf(cluster: string, name: string): string {
    const address = this.project.cluster(cluster).recorded.nodes.find((node) => node.name === name)?.address;
    if (address) return address;
    throw new CommandError(`the state has no address for ${name}`);
  }
}
