// How far a restore has come. The cluster cannot tell a new control plane that waits for a snapshot from a broken one.
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { readText } from '../../util/read-file';
import { parseAs, parseJson } from './json';
import { Stack } from './stack';

/** It exists from when the old control planes are gone until the restore has finished. */
const Journal = v.object({
  /** The one node that is ever asked to recover. A second one would start a second etcd. */
  node: v.string(),
  /** The checksum of the snapshot that it has been sent, or is being sent. */
  sent: v.optional(v.string()),
  /** Once etcd has worked, the serial of the state as the restore last left it. */
  recoveredAt: v.optional(v.number()),
});
export type Journal = v.InferOutput<typeof Journal>;

export const journalFile = ({ folder }: Stack, cluster: string): string => join(folder, `restore-${cluster}.json`);

export function readJournal(stack: Stack, cluster: string): Journal | undefined {
  const file = journalFile(stack, cluster);
  return existsSync(file) ? parseAs(Journal, parseJson(readText(file)), file) : undefined;
}

export const writeJournal = (stack: Stack, cluster: string, journal: Journal): void =>
  writeFileSync(journalFile(stack, cluster), JSON.stringify(journal));
