import { ScitokError } from "../errors.js";
import type { LoadOptions } from "./types.js";
import { messageOf } from "../wording.js";
import { fetchGuardingToken } from "./redirects.js";
import { checkFileSize, joinBytes } from "./source.js";
import { inBrowser, printable } from "./url.js";

const RETRIES = 3;
const FIRST_WAIT_MS = 200;
const LONGEST_WAIT_MS = 5000;
const PATIENCE_SECONDS = 60;

export interface DownloadOptions extends Pick<LoadOptions, "signal" | "onProgress"> {
  init?: RequestInit;
  /** For how many seconds the server may send nothing. */
  patience?: number | undefined;
}

/** `bytes` is there if the server sent the whole file. */
export interface Download {
  response: Response;
  bytes?: Uint8Array;
}

export const cannotFetch = (url: URL, reason: string, details?: { cause: unknown }): ScitokError =>
  new ScitokError("network", `cannot fetch ${printable(url)}: ${reason}`, details);

// Node puts the reason in the cause, or in the cause's list if it tried several addresses. Browsers give none.
function reasonOf(failure: unknown): string {
  const cause = (failure as Error | undefined)?.cause ?? failure;
  const reason = messageOf(cause instanceof AggregateError ? cause.errors[0] : cause);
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
  const { init, patience = PATIENCE_SECONDS } = options;
  const own = new AbortController();
  const signal = AbortSignal.any(options.signal ? [options.signal, own.signal] : [own.signal]);
  // Counted in ticks, so that a busy thread or a sleeping laptop is not taken for a silent server.
  let silence = 0;
  const clock = setInterval(() => {
    if (++silence > patience) own.abort(cannotFetch(url, `the server sent nothing for ${patience} seconds`));
  }, 1000);

  async function heard<T>(waiting: Promise<T>, trouble: string): Promise<T> {
    try {
      return await waiting;
    } catch (cause) {
      signal.throwIfAborted();
      throw cannotFetch(url, trouble + reasonOf(cause), { cause });
    } finally {
      silence = 0;
    }
  }

  try {
    const response = await heard(fetchGuardingToken(url, { ...init, signal }), "");
    // The other successes, such as 202, 204 and 206, do not carry the whole file.
    if (response.status !== 200 && response.status !== 203) return { response };
    const reader = response.body?.getReader();
    const next = async (): Promise<Uint8Array | undefined> =>
      reader && (await heard(reader.read(), "the download was cut: ")).value;
    return { response, bytes: await readBody(response, next, file, options) };
  } finally {
    clearInterval(clock);
    // Hangs up on a body that was not read to its end.
    own.abort();
  }
}

/** Fetches a file, trying again after a 429 or a 5xx. Throws a `network` error if no other answer comes. */
export async function download(url: URL, file: string, options: DownloadOptions = {}): Promise<Download> {
  for (let attempt = 0; ; attempt++) {
    const result = await tryOnce(url, file, options);
    const { status, headers } = result.response;
    if (status !== 429 && status < 500) return result;
    if (attempt === RETRIES) {
      const cause = status === 429 ? "the server's rate limit was reached" : "the server failed";
      throw cannotFetch(url, `${cause} (HTTP ${status}, ${RETRIES + 1} tries); try again later`);
    }
    const asked = 1000 * parseFloat(headers.get("retry-after") ?? "");
    await pause(Math.min(asked >= 0 ? asked : FIRST_WAIT_MS * 2 ** attempt, LONGEST_WAIT_MS), options.signal);
  }
}
