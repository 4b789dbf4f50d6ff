import { type ErrorDetails, ScitokError } from "../base/errors.js";
import { type Phrase, phrase } from "../base/phrase.js";
import type { LoadOptions } from "./types.js";
import { counted, messageOf, quoted } from "../base/wording.js";
import { fetchGuardingToken } from "./redirects.js";
import { checkFileSize, joinBytes } from "./source.js";
import { inBrowser, printable } from "./url.js";

const RETRIES = 3;
const FIRST_WAIT_MS = 200;
const LONGEST_WAIT_MS = 5000;
const PATIENCE_SECONDS = 60;
/** Node's codes for a connection that was made, and closed before the answer. */
const DROPPED: unknown[] = ["UND_ERR_SOCKET", "ECONNRESET", "EPIPE"];

export interface DownloadOptions extends Pick<LoadOptions, "signal" | "onProgress"> {
  init?: RequestInit;
  /** For how many seconds the server may send nothing. */
  patience?: number | undefined;
  /** A range is asked for, so the body of a 206 is read, and no other. */
  isPartial?: boolean;
  /** With `false`, the first failure is the last. */
  retries?: boolean;
  /** Sees the replies of the URL's own origin, and outside a browser its redirects too. */
  onReply?: (response: Response) => void;
  /** What else to do about a rate limit, after "try again later". */
  rateLimitAdvice?: Phrase;
}

/** `bytes` is there if the server sent all that was asked for. */
export interface Download {
  response: Response;
  bytes?: Uint8Array;
}

export const cannotFetch = (url: URL, problem: string, details: ErrorDetails = { reason: "server" }): ScitokError =>
  new ScitokError("network", `cannot fetch ${printable(url)}: ${problem}`, details);

/** The status of an answer, and the server's own words on it. */
export function statusOf({ status, headers }: Response): string {
  const words = headers.get("x-error-message");
  return `HTTP ${status}${words ? ` ${quoted(words, 300)}` : ""}`;
}

/** The seconds until a quota is renewed, from a header such as `RateLimit: "resolvers";r=0;t=120`. */
function secondsUntilReset({ status, headers }: Response): number | undefined {
  const quotas = (status === 429 && headers.get("ratelimit")?.split(",")) || [];
  const spent = quotas.filter((quota) => !/;\s*r=0*[1-9]/.test(quota));
  const waits = spent.flatMap((quota) => /;\s*t=(\d+)/.exec(quota)?.[1] ?? []).map(Number);
  return waits.length > 0 ? Math.max(...waits) : undefined;
}

// Node puts the reason in the cause, or in the cause's list if it tried several addresses. Browsers give none.
function problemOf(failure: unknown, isCut: boolean): string {
  const cause = (failure as Error | undefined)?.cause ?? failure;
  const reason = messageOf(cause instanceof AggregateError ? cause.errors[0] : cause);
  if (isCut) return `the download was cut${inBrowser() ? "" : `: ${reason}`}`;
  return inBrowser() ? `${reason} (the connection failed, or the server does not allow this origin)` : reason;
}

function pause(milliseconds: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, signal?.aborted ? 0 : milliseconds);
    signal?.addEventListener("abort", wake);
  });
}

async function readBody(
  { headers }: Response,
  next: () => Promise<Uint8Array | undefined>,
  file: string,
  { onProgress }: DownloadOptions,
): Promise<Uint8Array> {
  const stated = headers.has("content-encoding") ? 0 : Number(headers.get("content-length"));
  checkFileSize(file, stated);
  const chunks: Uint8Array[] = [];
  let loaded = 0;
  for (let chunk; (chunk = await next());) {
    chunks.push(chunk);
    checkFileSize(file, (loaded += chunk.length));
    // Across origins a browser hides the encoding, and then the stated length is that of the compressed body.
    if (loaded !== stated) onProgress?.({ file, loaded, total: loaded < stated ? stated : undefined });
  }
  onProgress?.({ file, loaded, total: loaded });
  return joinBytes(chunks);
}

async function tryOnce(url: URL, file: string, options: DownloadOptions): Promise<Download> {
  const { init, patience = PATIENCE_SECONDS, onReply = () => {} } = options;
  const own = new AbortController();
  const signal = AbortSignal.any(options.signal ? [options.signal, own.signal] : [own.signal]);
  // Counted in ticks, so that a busy thread or a sleeping laptop is not taken for a silent server.
  let silence = 0;
  const clock = setInterval(() => {
    if (++silence > patience)
      own.abort(
        cannotFetch(url, `the server sent nothing for ${patience} seconds`, {
          reason: "unreachable",
          transfer: { interruption: "silence" },
        }),
      );
  }, 1000);

  async function heard<T>(waiting: Promise<T>, isInBody: boolean): Promise<T> {
    try {
      return await waiting;
    } catch (cause) {
      signal.throwIfAborted();
      const isCut = isInBody || DROPPED.includes((cause as { cause?: { code?: string } }).cause?.code);
      throw cannotFetch(url, problemOf(cause, isCut), {
        cause,
        reason: "unreachable",
        transfer: isCut ? { interruption: "cut" } : undefined,
      });
    } finally {
      silence = 0;
    }
  }

  try {
    const response = await heard(fetchGuardingToken(url, { ...init, signal }, onReply), false);
    // The other successes, such as 202, 204 and 206, do not carry the whole file.
    if (!(options.isPartial ? [206] : [200, 203]).includes(response.status)) return { response };
    const reader = response.body?.getReader();
    const next = async (): Promise<Uint8Array | undefined> => reader && (await heard(reader.read(), true)).value;
    return { response, bytes: await readBody(response, next, file, options) };
  } finally {
    clearInterval(clock);
    // Hangs up on a body that was not read to its end.
    own.abort();
  }
}

/** The error for an answer that a later try may mend. */
function busyError(url: URL, response: Response, tries: number, options: DownloadOptions): ScitokError {
  const { status, headers } = response;
  const asked = secondsUntilReset(response) ?? parseFloat(headers.get("retry-after") ?? "");
  const retryAfter = asked >= 0 ? asked : undefined;
  const answer = statusOf(response) + (tries > 1 ? `, ${tries} tries` : "");
  const isLimit = status === 429;
  return cannotFetch(url, `the server${isLimit ? "'s rate limit was reached" : " failed"} (${answer})`, {
    reason: isLimit ? "rate-limit" : "server",
    transfer: { retryAfter },
    advice: phrase`try again ${retryAfter ? `in ${counted(retryAfter, "second")}` : "later"}${(isLimit && options.rateLimitAdvice) || ""}`,
  });
}

/**
 * Fetches a file, trying again after a dropped connection, a 408, a 429 or a 5xx. Throws a `network` error if no other
 * answer comes.
 */
export async function download(url: URL, file: string, options: DownloadOptions = {}): Promise<Download> {
  for (let tries = 1; ; tries++) {
    let error: ScitokError;
    try {
      const result = await tryOnce(url, file, options);
      const { status } = result.response;
      if (status !== 408 && status !== 429 && status < 500) return result;
      error = busyError(url, result.response, tries, options);
      // Before a distant reset, more tries would be in vain.
      if (1000 * (secondsUntilReset(result.response) ?? 0) > LONGEST_WAIT_MS) throw error;
    } catch (failure) {
      if (!(failure instanceof ScitokError) || failure.transfer?.interruption !== "cut") throw failure;
      error = failure;
    }
    if (tries > RETRIES || options.retries === false) throw error;
    const asked = error.transfer?.retryAfter;
    await pause(
      Math.min(asked === undefined ? FIRST_WAIT_MS * 2 ** (tries - 1) : 1000 * asked, LONGEST_WAIT_MS),
      options.signal,
    );
  }
}
