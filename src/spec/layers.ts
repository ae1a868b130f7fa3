import { MachineOptions } from '../model/machine-options';
import { joinPath } from '../util/problem';
import { Layer } from './types';

type Key = keyof MachineOptions;

/** The last layer that sets `key`. */
export function layerOf(layers: Layer[], key: Key): Layer | undefined {
  return layers.reduce<Layer | undefined>(
    (found, layer) => (layer.value[key] === undefined ? found : layer),
    undefined,
  );
}

/** Where the user set `key`; if nowhere, where the cluster would. */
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
