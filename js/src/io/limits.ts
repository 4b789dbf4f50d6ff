// docs/limits.md states these, with the length of a line or a record, which is that of one input.

export const MAX_COLUMNS = 2 ** 22;
export const MAX_GENES = 2 ** 22;
/** A table with a sample in each column is held whole, at 8 bytes a value. */
export const MAX_HELD_VALUES = 2 ** 29;
/** Without a flank, each allele of a VCF file comes with its whole record. */
export const MAX_UNFLANKED = 100_000;
