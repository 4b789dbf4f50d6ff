import { ScitokError } from "../errors.js";
import type { LoadOptions } from "../types.js";
import { messageOf } from "../wording.js";
import { checkFileSize } from "./source.js";

const RETRIES = 3;
const FIRST_WAIT_MS = 200;
const LONGEST_WAIT_MS = 5000;

/** `bytes` is there if the status is a success. */
export interface Download {
  response: Response;
  bytes?: Uint8Array;
}

/** Without a password or a signed query. */
export const printable = (url: URL): string => url.origin + url.pathname;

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
  response: Response,
  file: string,
  { onProgress }: LoadOptions,
  broke: (cause: unknown) => never,
): Promise<Uint8Array> {
  const stated = response.headers.has("content-encoding") ? 0 : Number(response.headers.get("content-length"));
  const reader = response.body?.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let loaded = 0;
  try {
    checkFileSize(file, stated);
    for (let chunk; (chunk = (await reader?.read().catch(broke))?.value);) {
      chunks.push(chunk);
      checkFileSize(file, (loaded += chunk.length));
      // Across origins a browser hides the encoding, and then the stated length is that of the compressed body.
      if (loaded !== stated) onProgress?.({ file, loaded, total: loaded < stated ? stated : undefined });
    }
  } finally {
    reader?.cancel().catch(() => undefined);
  }
  onProgress?.({ file, loaded, total: loaded });
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** Fetches a file, trying again after a 429 or a 5xx. Throws a `network` error if no other answer comes. */
export async function download(url: URL, file: string, init: RequestInit, options: LoadOptions): Promise<Download> {
  const { signal } = options;
  const broke = (cause: unknown): never => {
    signal?.throwIfAborted();
    const reason = messageOf(cause instanceof Error && cause.cause instanceof Error ? cause.cause : cause);
    throw new ScitokError("network", `cannot fetch ${printable(url)}: ${reason}`, { cause });
  };
  for (let attempt = 0; ; attempt++) {
    const response = await fetch(url, { ...init, signal: signal ?? null }).catch(broke);
    if (response.ok) return { response, bytes: await readBody(response, file, options, broke) };
    response.body?.cancel().catch(() => undefined);
    const { status } = response;
    if (status !== 429 && status < 500) return { response };
    if (attempt === RETRIES) {
      const cause = status === 429 ? "the server's rate limit was reached" : "the server failed";
      throw new ScitokError(
        "network",
        `cannot fetch ${printable(url)}: ${cause} (HTTP ${status}, ${RETRIES + 1} tries); try again later`,
      );
    }
    const asked = 1000 * Number(response.headers.get("retry-after") ?? NaN);
    await pause(Math.min(asked >= 0 ? asked : FIRST_WAIT_MS * 2 ** attempt, LONGEST_WAIT_MS), signal);
  }
}
