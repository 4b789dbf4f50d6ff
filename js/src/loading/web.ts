// A folder on a web server.
import { ScitokError } from "../base/errors.js";
import { toText } from "../base/utf8.js";
import { cannotFetch, download, statusOf } from "./download.js";
import { type Folder, looksLikeModelFile, notAFolder, subfolderOf } from "./source.js";
import type { LoadOptions } from "./types.js";
import { below, printable } from "./url.js";

// By name, since a vocab.txt may start with "<s>" or "<cls>" and be served as text/html.
const PAGE_START = /^\s*<(!doctype html|!--|(html|head|meta|title|link|script|style|body|main|div|h1)[\s>])/i;

export const isWebPage = (bytes: Uint8Array): boolean => PAGE_START.test(toText(bytes.subarray(0, 256)));

/** Makes the first read that fails stop the others, which then fail with its error. */
export function failingTogether(
  signal: AbortSignal | undefined,
  read: (name: string, signal: AbortSignal) => Promise<Uint8Array | undefined>,
): Folder["read"] {
  const failed = new AbortController();
  return (name) =>
    read(name, AbortSignal.any(signal ? [signal, failed.signal] : [failed.signal])).catch((error: unknown) => {
      failed.abort(error);
      throw error;
    });
}

export function webFolder(source: URL, options: LoadOptions): Folder {
  const folder = below(source, ...subfolderOf(options));
  if (looksLikeModelFile(folder.pathname)) throw notAFolder(printable(folder));
  const pages: string[] = [];
  return {
    prefix: () =>
      printable(folder) +
      (pages.length > 0 ? ` (which answered with an HTML page for ${pages.sort().join(", ")}): ` : ": "),
    read: failingTogether(options.signal, async (name, signal) => {
      const url = below(folder, name);
      const { response, bytes } = await download(url, name, { signal, onProgress: options.onProgress });
      const { status } = response;
      if (status === 401 || status === 403) {
        const advice = "the server must allow the request, and answer 404 for a file that it does not have";
        throw new ScitokError("not-found", `cannot fetch ${printable(url)}: ${statusOf(response)}`, { advice });
      }
      if (bytes === undefined && status !== 404) throw cannotFetch(url, statusOf(response));
      // Static servers often answer for a missing file with their index.html.
      if (bytes === undefined || !isWebPage(bytes)) return bytes;
      pages.push(name);
      return undefined;
    }),
  };
}
