import { Values } from '../plugin/values';
import { Surroundings } from '../world/setup';
import { WorldState } from '../world/state';
import { WorldOptions } from '../world/world';
import { Figures } from './figures';
import { Stack } from './workspace';

export interface Snapshot {
  world: WorldState;
  options: WorldOptions;
  stack?: Stack;
  state?: Values;
  /** Real time, in milliseconds. */
  plannedAt: number;
}

export interface LabOptions extends Surroundings {
  /** Default: terraform. */
  binary?: 'terraform' | 'tofu';
  from?: Snapshot;
  /** Further environment variables. */
  env?: NodeJS.ProcessEnv;
  /** Edits the text of each configuration before Terraform sees it. */
  rewrite?: (json: string) => string;
}

export interface DeployOptions {
  /** For `plan`, such as `-replace=ADDRESS`. */
  args?: string[];
  /** Plan again after a successful apply. Default: true, but not after a destroy. */
  secondPlan?: boolean;
  destroy?: boolean;
  /** Presses Ctrl-C once this many events have happened in the apply. */
  interruptAt?: number;
}

export interface Run {
  ok: boolean;
  code: number | null;
  stdout: string;
  stderr: string;
  /** Simulated time. */
  seconds: number;
  /** The simulated clock when the process ended. */
  endedInWorld: number;
}

/** The output of `terraform show -json`. */
export interface PlanJson extends Values {
  resource_changes?: { address: string; mode: string; change: Values & { actions: string[] } }[];
}

export interface Plan {
  ok: boolean;
  error?: string;
  /** Nothing would change, not even an output. */
  empty: boolean;
  changes: { address: string; actions: string[] }[];
  json?: PlanJson;
  file: string;
  /** What Terraform printed. */
  output: string;
}

export interface Deployment extends Figures {
  ok: boolean;
  failedIn?: 'plan' | 'apply';
  error?: string;
  planEmpty: boolean;
  secondPlanEmpty?: boolean;
  planFile: string;
  planJson(): Promise<PlanJson>;
  /** What Terraform printed, with the second plan if that is not empty. */
  output: string;
  /** Simulated time of the plan and the apply. */
  seconds: number;
}
