export const MAX_BYTES = 8 * 1024 * 1024;
export const MAX_LEVELS = 100;

/** How much longer a patch may get when its aliases are written out. */
export const MAX_ALIAS_BYTES = 8 * 1024 * 1024;

/** A wrong file can have a mistake in every line. */
export const MAX_FINDINGS = 20;

/** Each delete costs a copy of what it changes. Past this many in a patch, Talos alone judges the merged config. */
export const MAX_FOLLOWED_DELETES = 256;
