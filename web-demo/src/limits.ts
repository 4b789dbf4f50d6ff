// docs/page.md states these.

export const MAX_TOKENIZERS = 3;
/** Characters or values in one record. Each costs up to 12 bytes for each tokenizer. */
export const MAX_INPUT_LENGTH = 20_000_000;
/** Reading a file stops at either of these. */
export const MAX_RECORDS = 50_000;
export const MAX_FILE_LENGTH = 50_000_000;
/** Characters in a link or in the editor, which a browser is slow to lay out. A longer paste is read, but not shown. */
export const MAX_TEXT_LENGTH = 100_000;
export const MAX_DRAWN_ATOMS = 250;
export const MAX_DRAWN_RINGS = 24;
