// Whose VM is this. The plan asks the same in terraform/safety/inventory.tf.
import { TAGS } from '../../contract/tags';
import { dig, textOf } from '../system/json';

interface Tagged {
  /** Empty while its host is offline. */
  readonly name: string;
  readonly tags: string[];
}

export interface Ownership {
  readonly prefix: string;
  readonly stateTags: string[];
}

/** From the input of a cluster's fixed record. */
export function stateTagsOf(fixed: unknown): string[] {
  const [madeAt, lostTag] = ['at', 'adoptedFrom'].map((key) => textOf(dig(fixed, key)));
  return madeAt ? [TAGS.state.of(madeAt.replace(/\D/g, '')), ...(lostTag ? [lostTag] : [])] : [];
}

/** Clusters that were made in the same second share a state tag, so the tag of another cluster rules a VM out. */
export function stateOf({ tags }: Tagged, { prefix, stateTags }: Ownership): 'this' | 'other' | undefined {
  const isOfCluster = tags.includes(TAGS.cluster.of(prefix));
  if (stateTags.some((tag) => tags.includes(tag)) && (isOfCluster || !tags.some(TAGS.cluster.matches))) return 'this';
  return isOfCluster && tags.some(TAGS.state.matches) ? 'other' : undefined;
}

/** A VM with a name of its own has a tag that names its node. */
export const nodeOf = ({ name, tags }: Tagged): string =>
  tags.find(TAGS.node.matches)?.slice(TAGS.node.start.length) ?? name;

/** Of the VM that has a node's ID: is it that node, of this state or of another, or is it someone else's? */
export function ownerOf(vm: Tagged, node: string, cluster: Ownership): Owner {
  const state = stateOf(vm, cluster);
  if (!state) return 'foreign';
  if ((nodeOf(vm) || node) !== node) return 'other-node';
  return state === 'this' ? 'this-state' : 'other-state';
}

export type Owner = 'this-state' | 'other-state' | 'other-node' | 'foreign';

/** The SCSI slots that the last deploy declared, the system disk's too. Undefined if the tag is missing. */
export const declaredSlots = ({ tags }: Pick<Tagged, 'tags'>): number[] | undefined =>
  tags
    .find((tag) => tag.startsWith(TAGS.disks.of('0-')))
    ?.match(/\d+(?=-)/g)
    ?.map(Number);

export const keptSlots = ({ tags }: Pick<Tagged, 'tags'>): number[] =>
  tags.find(TAGS.kept.matches)?.match(/\d+/g)?.map(Number) ?? [];

/** The key in Terraform of a VM that holds a kept disk for that state. */
export function holderKeyOf(
  { id, tags }: Tagged & { id: number },
  prefix: string,
  stateTag: string,
): string | undefined {
  if (!tags.includes(`disks.holder.${prefix}.${stateTag}`)) return undefined;
  return new RegExp(` disks\\.of\\.([^. ]+\\.\\d+)-\\d+\\.${id} `).exec(` ${tags.join(' ')} `)?.[1];
}
