// Reads any range of a file's bytes: on disk, in memory, or on a web server.
import { allocating, ScitokError } from "../../base/errors.js";
import { builtin } from "../../base/node.js";
import { messageOf, tagOf } from "../../base/wording.js";
import { cannotFetch, download, statusOf } from "../../loading/download.js";
import { absoluteUrl } from "../../loading/url.js";
import type { FileSource } from "../types.js";

const WINDOW_BYTES = 2 ** 16;
const WINDOWS_KEPT = 16;

export interface Ranges {
  /** Fewer bytes come at the end of the file. They must not be changed. */
  read(start: number, end: number): Promise<Uint8Array> | Uint8Array;
  close?(): void;
}

export const isText = (source: unknown): source is string | URL => /^(String|URL)$/.test(tagOf(source));

export const webUrlOf = (source: unknown): URL | undefined =>
  isText(source) && /^https?:/i.test(source.toString()) ? absoluteUrl(source.toString(), "the reference") : undefined;

export const pathOf = (source: string | URL): string =>
  (/^file:/.test(source.toString()) ? builtin("node:url")?.fileURLToPath(source) : undefined) ?? source.toString();

export const inMemory = (bytes: Uint8Array): Ranges => ({ read: (start, end) => bytes.subarray(start, end) });

/** For a source at which each read is slow: neighbouring reads are served from one. */
function inWindows(fetchRange: (start: number, end: number) => Promise<Uint8Array>): Ranges {
  let windows: { from: number; to: number; bytes: Uint8Array }[] = [];
  return {
    async read(start, end) {
      if (start >= end) return new Uint8Array();
      let found = windows.find(({ from, to }) => from <= start && end <= to);
      if (!found) {
        const [from, to] = [start - (start % WINDOW_BYTES), Math.ceil(end / WINDOW_BYTES) * WINDOW_BYTES];
        found = { from, to, bytes: await fetchRange(from, to) };
        if (to - from <= WINDOWS_KEPT * WINDOW_BYTES) windows = [found, ...windows.slice(0, WINDOWS_KEPT - 1)];
      }
      return found.bytes.subarray(start - found.from, end - found.from);
    },
  };
}

const unreadable = (file: string, cause: unknown): ScitokError =>
  new ScitokError("not-found", `${file}: cannot be read: ${messageOf(cause)}`, { cause });

function onDisk(path: string, file: string): Ranges | undefined {
  const fs = builtin("node:fs");
  // What cannot be opened gets its error when it is read as a stream.
  if (!fs?.existsSync(path) || !fs.statSync(path).isFile()) return undefined;
  const attempt = <Result>(work: () => Result): Result => {
    try {
      return work();
    } catch (cause) {
      throw unreadable(file, cause);
    }
  };
  const descriptor = attempt(() => fs.openSync(path, "r"));
  const { size } = fs.fstatSync(descriptor);
  return {
    read(start, end) {
      const bytes = allocating(() => new Uint8Array(Math.max(0, Math.min(end, size) - start)));
      const count = bytes.length && attempt(() => fs.readSync(descriptor, bytes, 0, bytes.length, start));
      return bytes.subarray(0, count);
    },
    close: () => fs.closeSync(descriptor),
  };
}

async function onServer(url: URL, file: string): Promise<Ranges | undefined> {
  let version: string | undefined;
  async function fetchRange(start: number, end: number): Promise<Uint8Array> {
    const init = { headers: { range: `bytes=${start}-${end - 1}` } };
    const { response, bytes } = await download(url, file, { init, isPartial: true });
    const { status, headers } = response;
    if (status === 416 || (!bytes && version === undefined)) return new Uint8Array();
    if (!bytes) throw cannotFetch(url, `a request for a range got ${statusOf(response)}`);
    // Across origins a browser may hide these headers.
    const [, from = start, size] = /^bytes (\d+)-\d+\/(\d+|\*)$/.exec(headers.get("content-range") ?? "") ?? [];
    if (Number(from) !== start) throw cannotFetch(url, "the server sent another range than was asked for");
    const current = `${size} ${headers.get("etag")}`;
    if (current !== (version ??= current)) throw cannotFetch(url, "the file changed while it was read");
    return bytes;
  }
  const ranges = inWindows(fetchRange);
  return (await ranges.read(0, 1)).length > 0 ? ranges : undefined;
}

/** Undefined for what can only be read from its start, such as a pipe or a server that takes no ranges. */
export async function openRanges(source: FileSource, file: string): Promise<Ranges | undefined> {
  const url = webUrlOf(source);
  if (url) return onServer(url, file);
  if (isText(source)) return onDisk(pathOf(source), file);
  if (tagOf(source) === "Uint8Array") return inMemory(source as Uint8Array);
  if (tagOf(source) === "ArrayBuffer") return inMemory(new Uint8Array(source as ArrayBuffer));
  if (!/^(Blob|File)$/.test(tagOf(source))) return undefined;
  return inWindows(async (start, end) => {
    try {
      return new Uint8Array(await (source as Blob).slice(start, end).arrayBuffer());
    } catch (cause) {
      throw unreadable(file, cause);
    }
  });
}

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
