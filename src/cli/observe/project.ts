// A stack, its state, and one client each for Terraform and for every cluster's Proxmox, Talos and Kubernetes.
import { Wanted } from '../../contract/metadata';
import { isControlPlane } from '../../spec/types';
import { Kubernetes } from '../clients/kubernetes';
import { providerOf, Proxmox } from '../clients/proxmox';
import { Talos } from '../clients/talos';
import { Terraform } from '../clients/terraform';
import { CommandError, Context } from '../context';
import { protectState } from '../system/secret-files';
import { MachineSecrets } from '../system/secrets';
import { onlyCluster, Stack } from '../system/stack';
import { State } from '../system/state';
import { Logins, loginsIn, Recorded, recordedIn } from './recorded';

export class Cluster {
  public readonly proxmox: Proxmox;
  public readonly talos: Talos;
  public readonly kubernetes: Kubernetes;
  public recorded!: Recorded;
  public logins!: Logins;
  /** Stands in for the state's login to Kubernetes, if that has expired or is missing. */
  public renewedLogin?: Logins['kubernetes'];
  /** The user's copy, for a state that has none. */
  public secretsFromFile?: MachineSecrets;
  /** The addresses that took no connection in the last observation. */
  public silent = new Set<string>();

  public constructor(
    context: Context,
    stack: Stack,
    public readonly wanted: Wanted,
  ) {
    this.proxmox = new Proxmox(context, stack.config, providerOf(stack.config, wanted));
    this.talos = new Talos(context, () => ({ talosconfig: this.logins.talosconfig, secrets: this.secrets }));
    this.kubernetes = new Kubernetes(context.live, () => {
      const kubernetes = this.renewedLogin ?? this.logins.kubernetes;
      if (!kubernetes) throw new CommandError(`cluster ${wanted.id} has no Kubernetes API yet; deploy it first`);
      const members = [...this.recorded.nodes, ...wanted.oldNodes].filter(isControlPlane);
      const addresses = members.flatMap(({ address }) => address ?? []).filter((each) => !this.silent.has(each));
      return { ...kubernetes, addresses };
    });
  }

  public get secrets(): MachineSecrets | undefined {
    return this.logins.secrets ?? this.secretsFromFile;
  }

  public load(state: State): void {
    this.recorded = recordedIn(state, this.wanted);
    this.logins = loginsIn(state, this.wanted);
  }
}

export class Project {
  public readonly terraform: Terraform;
  public readonly clusters: Cluster[];
  public state!: State;

  private constructor(
    public readonly context: Context,
    public readonly stack: Stack,
    /** The user's options for `terraform plan`. */
    public readonly planArgs: string[],
  ) {
    this.terraform = new Terraform(context, stack);
    this.clusters = stack.clusters.map((wanted) => new Cluster(context, stack, wanted));
  }

  public static open(context: Context, stack: Stack, planArgs: string[] = []): Promise<Project> {
    if (planArgs.some((arg) => /^--?state\b/.test(arg)))
      throw new CommandError("-state would reach only the plan; name the state in the app's backend");
    protectState(context, stack);
    return new Project(context, stack, planArgs).reload();
  }

  /** For the work that cleans up after a Ctrl-C too. */
  public despiteInterrupt(): Promise<Project> {
    return Project.open({ ...this.context, signal: new AbortController().signal }, this.stack, this.planArgs);
  }

  /** For a command that works on one cluster. */
  public get only(): Cluster {
    return this.cluster(onlyCluster(this.stack).id);
  }

  public cluster(id: string): Cluster {
    const found = this.clusters.find(({ wanted }) => wanted.id === id);
    if (!found) throw new Error(`the stack has no cluster ${id}`);
    return found;
  }

  /** Whatever writes the state calls this afterwards. */
  public async reload(): Promise<this> {
    this.state = await this.terraform.state();
    for (const cluster of this.clusters) cluster.load(this.state);
    return this;
  }
}
