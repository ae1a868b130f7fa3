// The folders of the runs. One is marked while its run may have something on a host.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TAG } from './options';

const MARK = 'endpoint';
const KEPT = ['run.log', 'report.md'];

export const markUnfinished = (folder: string, origin: string): void => writeFileSync(join(folder, MARK), origin);

const isUnfinished = (folder: string, origin: string) =>
  existsSync(join(folder, MARK)) && readFileSync(join(folder, MARK), 'utf8') === origin;

/** The tags of the runs that have not cleaned up at this Proxmox. */
export const unfinishedRuns = (runs: string, origin: string): string[] =>
  (existsSync(runs) ? readdirSync(runs) : []).filter((tag) => TAG.test(tag) && isUnfinished(join(runs, tag), origin));

/** Deletes the state, the credentials and the providers of a run whose VMs are gone from this Proxmox. */
export function finishRun(folder: string, origin: string): void {
  if (!isUnfinished(folder, origin)) return;
  for (const name of readdirSync(folder)) if (!KEPT.includes(name)) rmSync(join(folder, name), { recursive: true });
}
