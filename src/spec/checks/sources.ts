import { MachineOptions } from '../../model/machine-options';
import { wasDropped } from '../../schema/rule';
import { At, joinPath } from '../../util/problem';
import { layerOf } from '../layers';
import { GroupSpec, Layer, NodeSpec } from '../types';

// Where a node's values come from, and whether they are what the user meant.

/** Whether a refused value would have decided one of `keys`. What the node has in its place must not be judged. */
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

export type Devices = 'dataDisks' | 'extraNics' | 'pciDevices';
type Device<K extends Devices> = NonNullable<MachineOptions[K]>[string];

export const devicesInDoubt = (layers: Layer[], key: Devices): boolean =>
  layers.some(({ value }) => wasDropped(value, key) || wasDropped(value[key]));

/** The node's devices by name, each from the last layer that has it. */
export function devicesOf<K extends Devices>(layers: Layer[], key: K): Map<string, At<Device<K>>> {
  const devices = new Map<string, At<Device<K>>>();
  for (const layer of layers) {
    for (const [name, value] of Object.entries(layer.value[key] ?? {})) {
      devices.set(name, { path: joinPath(layer.path, key, name), value: value as Device<K> });
    }
  }
  return devices;
}

/** The `first…` value that the user wrote at `path`, if the node's value is counted from one. */
export function firstAt({ layers }: NodeSpec, path: string): unknown {
  if (!/\.first[A-Z]\w+$/.test(path)) return undefined;
  const layer = layers.filter((each) => each.path === '' || path.startsWith(`${each.path}.`)).at(-1);
  const keys = path.slice(layer?.path ? layer.path.length + 1 : 0).split('.');
  if (keys[0] === 'nicAddresses') return undefined;
  return keys.reduce<unknown>((value, key) => (value as Record<string, unknown> | undefined)?.[key], layer?.value);
}

const IDENTITY = new Set(['host', 'hostname', 'address', 'ipv6Address', 'nicAddresses', 'macAddress', 'vmId']);

/** The nodes with settings of their own, and one for all the others. */
export function distinctNodes({ nodes }: GroupSpec): NodeSpec[] {
  const isPlain = ({ options }: NodeSpec) =>
    !wasDropped(options) && Object.keys(options).every((key) => IDENTITY.has(key));
  const plain = nodes.find(isPlain);
  return nodes.filter((node) => node === plain || !isPlain(node));
}
