export type ErrorCode =
  | "invalid-argument"
  | "invalid-input"
  | "invalid-model"
  | "unsupported"
  | "not-found"
  | "network"
  | "lossy"
  | "limit"
  | "disposed";

/** Every failure of this package. The tokenizer that threw it goes on working. */
export class ScitokError extends Error {
  override readonly name = "ScitokError";
  readonly code: ErrorCode;
  /** Where in the input the fault lies, from 0, if it lies in one place. */
  declare readonly offset?: number;

  constructor(code: ErrorCode, message: string, details: { cause?: unknown; offset?: number | undefined } = {}) {
    super(message, details);
    this.code = code;
    if (details.offset !== undefined) this.offset = details.offset;
  }
}

export const outOfMemory = (): ScitokError =>
  new ScitokError("limit", "out of memory; use a smaller input or batch, or dispose of unused tokenizers");

/** Runs `allocate`, whose only `RangeError` can be an array or string too large for JavaScript. */
export function allocating<T>(allocate: () => T): T {
  try {
    return allocate();
  } catch (error) {
    throw error instanceof RangeError ? outOfMemory() : error;
  }
}
