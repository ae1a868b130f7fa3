// The versions of all that took part. They are text from other programs, so the report filters them.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dig, parseJson, textOf } from '../../src/cli/system/json';
import { StepResult } from './life';
import { Project } from './project';

const ROOT = join(__dirname, '../..');

export type Versions = Record<string, string[]>;

/** Before the run, since this starts programs and so shows that they are there. */
export async function toolVersions(project: Project): Promise<Versions> {
  const [, name, version = ''] = /^(Terraform|OpenTofu) (\S+)/.exec((await project.terraform('version')).stdout) ?? [];
  const printed = (program: string, ...args: string[]) =>
    spawnSync(program, args, { cwd: ROOT, env: project.target.env, encoding: 'utf8' }).stdout?.trim() ?? '';
  const commit = printed('git', 'rev-parse', 'HEAD').slice(0, 12);
  const library = textOf(dig(parseJson(readFileSync(join(ROOT, 'package.json'), 'utf8')), 'version')) ?? '';
  return {
    'cdktf-talos-proxmox': [library, ...(commit ? [`commit ${commit}`] : [])],
    [name === 'OpenTofu' ? name : 'Terraform']: [version],
    talosctl: /v\d\S+/.exec(printed('talosctl', 'version', '--client', '--short')) ?? [],
  };
}

export function clusterVersions(project: Project, results: StepResult[]): Versions {
  const file = join(project.stack.folder, '.terraform.lock.hcl');
  const lock = existsSync(file) ? readFileSync(file, 'utf8') : '';
  const locked = (source: string) => new RegExp(`/${source}"\\s*\\{\\s*version\\s*=\\s*"(.*)"`).exec(lock)?.slice(1);
  const surveys = results.flatMap(({ after }) => after ?? []);
  return {
    'bpg/proxmox': locked('bpg/proxmox') ?? [],
    'siderolabs/talos': locked('siderolabs/talos') ?? [],
    Talos: surveys.flatMap(({ guests }) => guests.map(({ talosVersion }) => talosVersion)),
    Kubernetes: surveys.flatMap(({ nodeObjects }) => nodeObjects.flatMap((each) => each.kubeletVersion ?? [])),
  };
}
