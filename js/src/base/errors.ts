import { type Phrase, textOf } from "./phrase.js";
import type { Notice, NoticeFix } from "./types.js";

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

/** Why a server did not give a model. Later releases may add reasons. */
export type LoadFailure =
  "no-repository" | "gated" | "invalid-token" | "no-revision" | "rate-limit" | "unreachable" | "server" | "offline";

/** What more is known of a download that failed. */
export interface Transfer {
  /** The connection was made, and then was cut or fell silent. */
  interruption?: "cut" | "silence" | undefined;
  /** The seconds that the server asks us to wait. */
  retryAfter?: number | undefined;
  /** The hub repository that is not in the cache. */
  repository?: string | undefined;
}

export interface ErrorDetails {
  transfer?: Transfer | undefined;
  cause?: unknown;
  reason?: LoadFailure | undefined;
  offset?: number | undefined;
  notice?: Notice | undefined;
  /** By default, that of the notice. */
  fix?: NoticeFix | undefined;
  /** What to do. It follows the problem in the message, after a semicolon. */
  advice?: string | Phrase | undefined;
}

/** Every failure of this package. The tokenizer that threw it goes on working. */
export class ScitokError extends Error {
  override readonly name = "ScitokError";
  readonly code: ErrorCode;
  /** Where in the input the fault lies, from 0, if it lies in one place. */
  declare readonly offset?: number;
  /** If a server did not give a model: why not. */
  declare readonly reason?: LoadFailure;
  declare readonly transfer?: Transfer;
  /** If input was refused: the notice that says why. */
  declare readonly notice?: Notice;
  /** The options with which the same call succeeds, if some do. */
  declare readonly fix?: NoticeFix;
  /** The first part of the message: what is wrong, and where. */
  readonly problem: Phrase;
  /** The rest of it: what to do. It may be empty. */
  readonly advice: Phrase;

  constructor(code: ErrorCode, problem: string | Phrase, details: ErrorDetails = {}) {
    const parts = { problem: [problem].flat(), advice: [details.advice ?? []].flat() };
    super(
      parts.advice.length > 0 ? `${textOf(parts.problem)}; ${textOf(parts.advice)}` : textOf(parts.problem),
      details,
    );
    this.code = code;
    this.problem = parts.problem;
    this.advice = parts.advice;
    const { offset, reason, transfer, notice, fix = notice?.fix } = details;
    if (offset !== undefined) this.offset = offset;
    if (reason) this.reason = reason;
    if (transfer) this.transfer = transfer;
    if (notice) this.notice = notice;
    if (fix) this.fix = fix;
  }

  /** The same error, with a place such as a file or a record before it. */
  within(place: string): ScitokError {
    const { code, problem, advice, offset, reason, transfer, notice, fix } = this;
    return new ScitokError(code, [`${place}: `, ...problem], {
      advice,
      offset,
      reason,
      transfer,
      notice,
      fix,
      cause: this,
    });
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
