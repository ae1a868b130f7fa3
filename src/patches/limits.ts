import { Position, Refusal } from './finding';

export const MAX_BYTES = 8 * 1024 * 1024;
export const MAX_LEVELS = 100;

/** An empty list is two bytes of text and a hundred of memory. */
export const MAX_COLLECTIONS = 500_000;

/** How much longer a patch may get when its aliases are written out. */
export const MAX_ALIAS_BYTES = 8 * 1024 * 1024;

/** A wrong file can have a mistake in every line. */
export const MAX_FINDINGS = 20;

// A node's own patch copies what it changes in the shared config. These keep that cost fixed for each node. Past them,
// what cannot be judged is left to Talos.

/** Documents and deletes in one patch. */
export const MAX_FOLLOWED_CHANGES = 256;
/** Keys of a map, or items of a list, that a later patch changes. */
export const MAX_FOLLOWED_ENTRIES = 256;

const SPLIT = 'split it, or install large manifests with the Manifests add-on';

export const tooLarge = (): Refusal =>
  new Refusal({ code: 'patch-too-large', reason: `is over the limit of ${MAX_BYTES / 2 ** 20} MiB`, fix: SPLIT });

export const tooManyCollections = (): Refusal =>
  new Refusal({
    code: 'patch-too-large',
    reason: `is over the limit of ${MAX_COLLECTIONS} maps and lists`,
    fix: SPLIT,
  });

export const tooDeep = (position?: Position): Refusal =>
  new Refusal({
    code: 'patch-too-deep',
    reason: `is over the limit of ${MAX_LEVELS} levels, or holds itself`,
    fix: 'flatten it',
    position,
  });

export const tooManyAliases = (): Refusal =>
  new Refusal({
    code: 'patch-alias-limit',
    reason: `has aliases that add over ${MAX_ALIAS_BYTES / 2 ** 20} MiB when written out`,
    fix: 'repeat less',
  });
