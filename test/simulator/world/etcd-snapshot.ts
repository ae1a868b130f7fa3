// What etcd holds, in a file that the real talosctl takes for a snapshot: an empty bbolt database, whole pages with
// the contents after it, and a SHA-256.
import { createHash } from 'node:crypto';
import { Failure } from '../plugin/values';
import { Node, WorldState } from './state';
import { World } from './world';

const [PAGE, HASH] = [4096, 32];
const sum = (bytes: Buffer) => createHash('sha256').update(bytes).digest();

export type EtcdContents = Pick<WorldState, 'releases' | 'nodeObjects' | 'objects' | 'flannel'>;

const PAGE_TYPES = { leaf: 2, meta: 4, freelist: 16 };

const fnv1a = (bytes: Buffer) =>
  bytes.reduce((hash, byte) => BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n), 0xcbf29ce484222325n);

/** etcd cannot do without this bucket. It is empty, and so lies inside the page of its parent. */
function addMetaBucket(page: Buffer): void {
  const element = { isBucket: 1, keyOffset: 16, keyBytes: 4, valueBytes: 32 };
  page.writeUInt16LE(1, 10);
  Object.values(element).forEach((value, index) => page.writeUInt32LE(value, 16 + 4 * index));
  page.write('meta', 32);
  page.writeUInt16LE(PAGE_TYPES.leaf, 60);
}

/** As bbolt makes it: two meta pages, the free list, and the root bucket. */
function emptyDatabase(): Buffer {
  const pages = (['meta', 'meta', 'freelist', 'leaf'] as const).map((type, id) => {
    const page = Buffer.alloc(PAGE);
    page.writeUInt32LE(id, 0);
    page.writeUInt16LE(PAGE_TYPES[type], 8);
    if (type === 'leaf') addMetaBucket(page);
    if (type !== 'meta') return page;
    const fields = { magic: [16, 0xed0cdaed], version: [20, 2], pageSize: [24, PAGE] } as const;
    const pageIds = { root: [32, 3], freelist: [48, 2], end: [56, 4], transaction: [64, id] } as const;
    for (const [offset, value] of Object.values({ ...fields, ...pageIds })) page.writeUInt32LE(value, offset);
    page.writeBigUInt64LE(fnv1a(page.subarray(16, 72)), 72);
    return page;
  });
  return Buffer.concat(pages);
}

/** The file `member/snap/db`. As in Kubernetes's ConfigMaps, the CA's certificate is there in plain text. */
export function database({ state: { releases, nodeObjects, objects, flannel } }: World, node: Node): Buffer {
  const text = `${JSON.stringify({ releases, nodeObjects, objects, flannel })}\n${atob(node.config?.kubernetesCa ?? '')}`;
  const pages = Buffer.alloc(PAGE * Math.ceil(Buffer.byteLength(text) / PAGE));
  pages.write(text);
  return Buffer.concat([emptyDatabase(), pages]);
}

export const snapshotOf = (db: Buffer): Buffer => Buffer.concat([db, sum(db)]);

export function contentsOf(file: Buffer, skipHashCheck: boolean): EtcdContents {
  const hasHash = file.length % 512 === HASH;
  if (!skipHashCheck && !hasHash) throw new Failure('snapshot missing hash but --skip-hash-check=false');
  if (!skipHashCheck && !sum(file.subarray(0, -HASH)).equals(file.subarray(-HASH))) throw new Failure('wrong sha256');
  const start = file.indexOf('{"', PAGE);
  return JSON.parse(file.toString('utf8', start, file.indexOf('\n', start))) as EtcdContents;
}
