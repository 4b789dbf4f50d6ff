// docs/limits.md states these.

/** Columns of a matrix, and entries of one cell. */
export const MAX_GENES = 2 ** 22;
export const MAX_CELLS = 2 ** 28;
