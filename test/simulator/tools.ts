import { execFileSync } from 'node:child_process';
import { delimiter, dirname, join } from 'node:path';

export type Tool = 'terraform' | 'tofu' | 'talosctl' | 'etcd' | 'kube-apiserver' | 'helm';
export type MirroredProvider = 'random' | 'null' | 'http' | 'helm';

/** What scripts/tools.mjs prints. */
interface Tools {
  programs: Partial<Record<Tool, string>>;
  providers: Record<MirroredProvider, string>;
  cache: string;
  env: Record<string, string>;
}

let found: Tools | undefined;

function tools(): Tools {
  const script = join(__dirname, '../../scripts/tools.mjs');
  const find = () => execFileSync(process.execPath, [script], { encoding: 'utf8', stdio: ['ignore', 'pipe', 2] });
  return (found ??= JSON.parse(process.env.TALOS_PROXMOX_TOOLS ?? find()) as Tools);
}

/** The path of a program. */
export function toolPath(name: Tool): string {
  const path = tools().programs[name];
  if (!path) throw new Error(`${name} is not at hand: name the test *.tools.test.ts, or ask scripts/tools.mjs for it`);
  return path;
}

/** The path of a real provider's program. */
export const providerPath = (name: MirroredProvider): string => tools().providers[name];

/** A folder for results that may outlive a test run. */
export const cacheFolder = (): string => tools().cache;

/** This process's environment without the user's Terraform settings, with the provider mirror and the tools on PATH. */
export function toolEnv(): NodeJS.ProcessEnv {
  const own = Object.entries(process.env).filter(([name]) => !/^(TF_(?!VAR_|LOG)|TERRAFORM_|PROXMOX_)/.test(name));
  const folders = new Set(Object.values(tools().programs).map((path) => dirname(path)));
  return { ...Object.fromEntries(own), ...tools().env, PATH: [process.env.PATH, ...folders].join(delimiter) };
}
