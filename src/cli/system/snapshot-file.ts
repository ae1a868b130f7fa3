// An etcd snapshot is a bbolt database, followed by its SHA-256. The side file says what it was taken from.
import { createHash } from 'node:crypto';
import { createReadStream, existsSync, ReadStream, statSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { readText } from '../../util/read-file';
import { CommandError } from '../context';
import { dig, parseJson, textOf } from './json';
import { fingerprintsOf, kubernetesCa, MachineSecrets } from './secrets';

const HASH_BYTES = 32;
/** It follows the header of the first page. */
const BOLT_MAGIC = { offset: 16, bytes: Buffer.from('edda0ced', 'hex') };

/** Where a meta page has these fields. */
const META = { pageSize: 24, pages: 56, transaction: 64, bytes: 72 };

export interface SideFile {
  readonly cluster: string;
  readonly node: string;
  readonly takenAt: string;
  readonly talosVersion?: string;
  readonly kubernetesVersion?: string;
  /** Of the database, as at the end of the snapshot. */
  readonly sha256: string;
  readonly fingerprints: ReturnType<typeof fingerprintsOf>;
}

export const sideFileOf = (snapshot: string): string => `${snapshot}.json`;

/** A file that has passed the checks below. */
export interface Snapshot {
  readonly path: string;
  readonly sha256: string;
  readonly hasChecksum: boolean;
  readonly side?: SideFile;
}

export interface Inspected {
  readonly sha256: string;
  readonly bytes: number;
  /** Kubernetes keeps its CA's certificate in ConfigMaps, which are not encrypted. */
  readonly holdsCa: boolean;
}

/** bbolt has two meta pages. The one of the later transaction says where the last page ends. */
async function sizeInHeader(part: (start: number, length: number) => ReadStream): Promise<number> {
  const read = async (start: number) => Buffer.concat([await buffer(part(start, META.bytes))], META.bytes);
  const first = await read(0);
  const pageSize = first.readUInt32LE(META.pageSize);
  const second = await read(pageSize);
  const isLater = second.readBigUInt64LE(META.transaction) > first.readBigUInt64LE(META.transaction);
  return Number((isLater ? second : first).readBigUInt64LE(META.pages)) * pageSize;
}

/** Reads the file once, in pieces, and throws unless it is whole. A copy of etcd's own file has no checksum. */
export async function inspectSnapshot(path: string, secrets: MachineSecrets, hasChecksum = true): Promise<Inspected> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new CommandError(`${path} ${stats ? 'is no file' : 'does not exist'}; name a snapshot`);
  const part = (start: number, length: number) => createReadStream(path, { start, end: start + length - 1 });
  const { offset, bytes: magic } = BOLT_MAGIC;
  if (stats.size < 512 || !magic.equals(await buffer(part(offset, magic.length)))) {
    throw new CommandError(`${path} is no etcd snapshot; if it is compressed or encrypted, undo that first`);
  }
  const size = stats.size - (hasChecksum ? HASH_BYTES : 0);
  if (stats.size < (await sizeInHeader(part))) {
    throw new CommandError(`${path} is cut short, as by a full disk; use another snapshot`);
  }
  const ca = kubernetesCa(secrets).toString().trim();
  const hash = createHash('sha256');
  let [holdsCa, tail] = [false, Buffer.alloc(0)];
  for await (const chunk of part(0, size) as AsyncIterable<Buffer>) {
    hash.update(chunk);
    if (holdsCa) continue;
    const window = Buffer.concat([tail, chunk]);
    [holdsCa, tail] = [window.includes(ca), window.subarray(-ca.length)];
  }
  const digest = hash.digest();
  if (hasChecksum && !digest.equals(await buffer(part(size, HASH_BYTES)))) {
    const isCopy = stats.size % 512 === 0 ? ". Only for a copy of etcd's own file db, pass --skip-hash-check" : '';
    throw new CommandError(`${path} is cut short or damaged: its checksum is wrong; use another snapshot${isCopy}`);
  }
  return { sha256: digest.toString('hex'), bytes: stats.size, holdsCa };
}

/** Throws unless these secrets can read the snapshot. Returns its side file, if it has one. */
export function matchSnapshot(path: string, found: Inspected, secrets: MachineSecrets): SideFile | undefined {
  const file = sideFileOf(path);
  const fix = 'use a snapshot of this cluster, or the secrets that it was taken with';
  if (!existsSync(file)) {
    if (found.holdsCa) return undefined;
    throw new CommandError(`${path} does not hold the Kubernetes CA of these secrets, and has no side file; ${fix}`);
  }
  const side = parseJson(readText(file));
  if (textOf(dig(side, 'sha256')) !== found.sha256) {
    throw new CommandError(`${file} is damaged, or belongs to another snapshot; put the right one there, or remove it`);
  }
  // The CA may have been rotated since. Without the key, no Secret in the snapshot can be read.
  if (dig(side, 'fingerprints', 'encryptionKey') !== fingerprintsOf(secrets).encryptionKey) {
    throw new CommandError(`${path} was taken with other secrets, of cluster ${dig(side, 'cluster')}; ${fix}`);
  }
  return side as SideFile;
}
