// What etcd holds, in a file with the frame of a real snapshot: bbolt's magic number, whole pages, and a SHA-256.
import { createHash } from 'node:crypto';
import { Failure } from '../plugin/values';
import { Node, WorldState } from './state';
import { World } from './world';

const [PAGE, HASH] = [4096, 32];
const sum = (bytes: Buffer) => createHash('sha256').update(bytes).digest();

export type EtcdContents = Pick<WorldState, 'releases' | 'nodeObjects' | 'objects' | 'flannel'>;

/** The file `member/snap/db`. As in Kubernetes's ConfigMaps, the CA's certificate is there in plain text. */
export function database({ state: { releases, nodeObjects, objects, flannel } }: World, node: Node): Buffer {
  const text = `${JSON.stringify({ releases, nodeObjects, objects, flannel })}\n${atob(node.config?.kubernetesCa ?? '')}`;
  const pages = Buffer.alloc(PAGE * (1 + Math.ceil(Buffer.byteLength(text) / PAGE)));
  pages.writeUInt32LE(0xed0cdaed, 16);
  pages.write(text, PAGE);
  return pages;
}

export const snapshotOf = (db: Buffer): Buffer => Buffer.concat([db, sum(db)]);

export function contentsOf(file: Buffer, skipHashCheck: boolean): EtcdContents {
  const hasHash = file.length % 512 === HASH;
  if (!skipHashCheck && !hasHash) throw new Failure('snapshot missing hash but --skip-hash-check=false');
  if (!skipHashCheck && !sum(file.subarray(0, -HASH)).equals(file.subarray(-HASH))) throw new Failure('wrong sha256');
  return JSON.parse(file.toString('utf8', PAGE, file.indexOf('\n', PAGE))) as EtcdContents;
}
