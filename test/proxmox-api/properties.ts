// Proxmox's property strings, such as `local-lvm:vm-100-disk-0,discard=on,size=20G`.
export type Properties = Record<string, string>;

const UNITS: Record<string, number> = { T: 2 ** 40, G: 2 ** 30, M: 2 ** 20, K: 2 ** 10 };

/** A value that has no key gets `defaultKey`. */
export function parseProperties(text: string | null | undefined, defaultKey = ''): Properties {
  const pair = (part: string) => (part.includes('=') ? part.split(/=(.*)/, 2) : [defaultKey, part]);
  return Object.fromEntries((text ?? '').split(',').filter(Boolean).map(pair)) as Properties;
}

export function formatProperties(first: string, rest: Properties): string {
  const pairs = Object.entries(rest).map(([key, value]) => `${key}=${value}`);
  return [first, ...pairs.sort()].join(',');
}

export const parseSize = (text: string): number => parseFloat(text) * (UNITS[text.slice(-1)] ?? 1);

export function formatSize(bytes: number): string {
  const [unit, factor] = Object.entries(UNITS).find(([, size]) => bytes % size === 0) ?? ['', 1];
  return `${bytes / factor}${unit}`;
}
