import { MachineOptions } from '../../model/machine-options';
import { wasDropped } from '../../schema/rule';
import { Devices, layerOf } from '../layers';
import { GroupSpec, Layer, NodeSpec } from '../types';

// A refused prop is dropped, and the node gets an inherited value or a default in its place. Checks skip a value that
// is in doubt in this way, or one mistake would bring more errors about values that the user never wrote.

/** Whether a refused value would have decided one of `keys`. */
export function inDoubt(layers: Layer[], ...keys: (keyof MachineOptions)[]): boolean {
  return keys.some((key) => {
    const last = layers.filter(({ value }) => value[key] !== undefined || wasDropped(value, key)).at(-1);
    return wasDropped(last?.value, key);
  });
}

/** Whether the group has other nodes than the user meant. */
export const sizeInDoubt = ({ options }: GroupSpec): boolean =>
  wasDropped(options, 'count', 'slots', 'nodes') || wasDropped(options.nodes);

export const networkInDoubt = ({ layers }: NodeSpec, ...keys: string[]): boolean =>
  inDoubt(layers, 'network') || wasDropped(layerOf(layers, 'network')?.value.network?._options, ...keys);

export const devicesInDoubt = (layers: Layer[], key: Devices): boolean =>
  layers.some(({ value }) => wasDropped(value, key) || wasDropped(value[key]));

const IDENTITY = new Set(['host', 'hostname', 'address', 'ipv6Address', 'nicAddresses', 'macAddress', 'vmId']);

/** The nodes worth checking: each that has settings of its own, and one that stands for all the others. */
export function distinctNodes({ nodes }: GroupSpec): NodeSpec[] {
  const isPlain = ({ options }: NodeSpec) =>
    !wasDropped(options) && Object.keys(options).every((key) => IDENTITY.has(key));
  const plain = nodes.find(isPlain);
  return nodes.filter((node) => node === plain || !isPlain(node));
}
