// A value that was refused is left out of the clean copy. A later check must not take that for the user's choice, and
// report the value as missing or judge its default; so the copy remembers what it lost.

// A symbol, so that the mark survives a spread and stays out of `Object.keys` and JSON.
const DROPPED = Symbol('dropped');

type Marked = { [DROPPED]?: Set<string> };

export function markDropped(copy: object, key: string): void {
  ((copy as Marked)[DROPPED] ??= new Set()).add(key);
}

/** Whether the user gave one of `keys`, or with none any key, and it was refused or misspelt. */
export function wasDropped(copy: object | undefined, ...keys: string[]): boolean {
  const dropped = (copy as Marked | undefined)?.[DROPPED];
  return dropped !== undefined && (keys.length === 0 || keys.some((key) => dropped.has(key)));
}
