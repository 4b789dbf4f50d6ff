// docs/limits.md states these, with the core's own from cpp/core/limits.h.

/** Characters, bytes or values in one input, and ids in one call of `decode`. */
export const MAX_INPUT_LENGTH = 2 ** 28;
export const MAX_BATCH_BYTES = 2 ** 30;
export const MAX_MODEL_FILE_BYTES = 2 ** 28;
