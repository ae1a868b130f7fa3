import { MachineOptions } from '../model/machine-options';
import { At, joinPath } from '../util/problem';
import { Layer } from './types';

// A node takes its options from three layers: the cluster, its group and itself. The last layer wins.

type Key = keyof MachineOptions;

/** The last layer that sets `key`. */
export const layerOf = (layers: Layer[], key: Key): Layer | undefined =>
  layers.filter(({ value }) => value[key] !== undefined).at(-1);

/** The path at which the user set `key`. If no layer sets it, the path of the cluster's prop. */
export const pathOf = (layers: Layer[], key: Key): string => joinPath(layerOf(layers, key)?.path, key);

export const lastOf = <K extends Key>(layers: Layer[], key: K): MachineOptions[K] => layerOf(layers, key)?.value[key];

/** Later objects win, key by key. A key that is there but undefined does not count. */
export function mergeDefined<T extends object>(...objects: (T | undefined)[]): T {
  const entries = objects.flatMap((object) => Object.entries(object ?? {}));
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as T;
}

export function mergedOf<K extends Key>(layers: Layer[], key: K): NonNullable<MachineOptions[K]> {
  const objects = layers.map((layer) => layer.value[key] as object | undefined);
  return mergeDefined(...objects) as NonNullable<MachineOptions[K]>;
}

/** Sorted, so that the order in which they are written changes nothing. */
export const unite = (...lists: (readonly string[] | undefined)[]): string[] =>
  [...new Set(lists.flatMap((list) => list ?? []))].sort();

export type Devices = 'dataDisks' | 'extraNics' | 'pciDevices' | 'usbDevices';
type Device<K extends Devices> = NonNullable<MachineOptions[K]>[string];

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
