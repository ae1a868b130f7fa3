// How far a reboot of several nodes has come. A node that is back looks like one whose turn has not come.
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { readText } from '../../util/read-file';
import { parseAs, parseJson } from './json';
import { Stack } from './stack';

const Journal = v.object({ asked: v.array(v.string()), restarted: v.array(v.string()) });

const fileOf = ({ folder }: Stack, cluster: string): string => join(folder, `reboot-${cluster}.json`);

export function readReboot(stack: Stack, cluster: string): v.InferOutput<typeof Journal> | undefined {
  const file = fileOf(stack, cluster);
  return existsSync(file) ? parseAs(Journal, parseJson(readText(file)), file) : undefined;
}

/** A reboot of other nodes starts afresh. */
export function restartedOf(stack: Stack, cluster: string, asked: string[]): string[] {
  const journal = readReboot(stack, cluster);
  return journal && String(journal.asked) === String(asked) ? journal.restarted : [];
}

/** With none restarted there is nothing to resume. */
export function writeReboot(stack: Stack, cluster: string, asked: string[], restarted: string[]): void {
  if (restarted.length === 0) rmSync(fileOf(stack, cluster), { force: true });
  else writeFileSync(fileOf(stack, cluster), JSON.stringify({ asked, restarted }));
}
