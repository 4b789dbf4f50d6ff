// docs/limits.md states these.

export const MAX_TOKENIZERS = 3;
/** Characters or values in one record. Each costs up to 12 bytes for each tokenizer. */
export const MAX_INPUT_LENGTH = 20_000_000;
/** Reading a file stops at either of these. */
export const MAX_RECORDS = 200_000;
export const MAX_FILE_LENGTH = 50_000_000;
/** Characters in a link or in the editor, which a browser is slow to lay out. A longer paste is opened as a file. */
export const MAX_TEXT_LENGTH = 100_000;
/** A larger file is read, but not stored for the next visit. */
export const MAX_STORED_BYTES = 100_000_000;
/** Replaced work that can be had back, in each tab. */
export const MAX_EARLIER = 8;
export const MAX_DRAWN_ATOMS = 250;
export const MAX_DRAWN_RINGS = 24;
export const MAX_DRAWINGS = 6;
