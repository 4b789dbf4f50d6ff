// A folder on a web server.
import { invalidArgument } from "../checks.js";
import { ScitokError } from "../errors.js";
import type { LoadOptions } from "../types.js";
import { toText } from "../utf8.js";
import { quoted } from "../wording.js";
import { download, printable } from "./download.js";
import type { Folder } from "./source.js";

/** Resolves a URL against the page or worker, if there is one. */
export function httpUrl(text: string, what: string): URL {
  const scope = globalThis as { document?: { baseURI: string }; location?: { href: string } };
  try {
    return new URL(text, scope.document?.baseURI ?? scope.location?.href);
  } catch {
    return invalidArgument(`${what}, ${quoted(text, 80)}, is not a valid URL`);
  }
}

/** The URL with more path, and the same query. */
export function below(folder: URL, path: string): URL {
  const url = new URL(folder);
  url.pathname = `${url.pathname.replace(/\/$/, "")}/${path}`;
  return url;
}

export const isWebPage = (bytes: Uint8Array): boolean =>
  /^\s*<(!doctype html|html|!--|head|meta|title|body)\b/i.test(toText(bytes.subarray(0, 256)));

export function webFolder(folder: URL, options: LoadOptions): Folder {
  const pages: string[] = [];
  return {
    describe: () =>
      printable(folder) + (pages.length > 0 ? ` (which answered with an HTML page for ${pages.join(", ")})` : ""),
    async read(name) {
      const url = below(folder, name);
      const { response, bytes } = await download(url, name, {}, options);
      if (bytes === undefined && response.status !== 404) {
        const code = response.status === 401 || response.status === 403 ? "not-found" : "network";
        throw new ScitokError(code, `cannot fetch ${printable(url)}: HTTP ${response.status}`);
      }
      // Static servers often answer for a missing file with their index.html.
      if (bytes === undefined || !isWebPage(bytes)) return bytes;
      pages.push(name);
      return undefined;
    },
  };
}
