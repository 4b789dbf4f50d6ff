// From whatever the caller has to a name and chunks of bytes.
import { invalidArgument, isBytes } from "../../base/checks.js";
import { ScitokError } from "../../base/errors.js";
import { builtin } from "../../base/node.js";
import { toBytes } from "../../base/utf8.js";
import { described, messageOf, quoted, tagOf } from "../../base/wording.js";
import type { FileSource, NamedStream } from "../types.js";
import { borrow, giveBack } from "./spares.js";

/** No chunk is longer, so no later step has to hold or make much at once. */
export const CHUNK_BYTES = 2 ** 18;

export interface ByteSource {
  /** What messages call it. */
  file: string;
  chunks: AsyncGenerator<Uint8Array>;
}

type Parts = AsyncIterable<unknown> | Iterable<unknown>;

const UNNAMED = "the input";

export function* slices(bytes: Uint8Array, size: number): Generator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

// Safari cannot iterate over a stream.
async function* partsOf(stream: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
  const reader = stream.getReader();
  try {
    for (let next; !(next = await reader.read()).done;) yield next.value;
  } finally {
    reader.cancel().catch(() => undefined);
  }
}

/** `code` is that of a failure to read. The bytes of a stream that may fill its buffer again are copied. */
export function byteSource(
  file: string,
  open: () => Parts,
  code: "not-found" | "network" | "invalid-input",
  mayReuseBuffers = true,
): ByteSource {
  async function* read(): AsyncGenerator<Uint8Array> {
    try {
      for await (const part of open()) {
        const bytes = typeof part === "string" ? toBytes(part) : part;
        if (!isBytes(bytes)) invalidArgument(`a stream must give bytes or strings, not ${described(part)}`);
        for (const slice of slices(bytes, CHUNK_BYTES)) yield mayReuseBuffers ? new Uint8Array(slice) : slice;
      }
    } catch (cause) {
      if (cause instanceof ScitokError || /^(Abort|Timeout)Error$/.test((cause as Error | null)?.name ?? ""))
        throw cause;
      throw new ScitokError(code, `${file}: cannot be read: ${messageOf(cause)}`, { cause });
    }
  }
  return { file, chunks: read() };
}

/** Reads each part while the one before it is in use. */
async function* partsOfFile(fs: typeof import("node:fs"), path: string | URL): AsyncGenerator<Uint8Array> {
  const file = await fs.promises.open(path);
  async function read(): Promise<Uint8Array> {
    const { buffer, bytesRead } = await file.read({ buffer: borrow() });
    if (bytesRead === buffer.length) return buffer;
    // A pipe gives little at a time.
    const part = buffer.slice(0, bytesRead);
    giveBack(buffer);
    return part;
  }
  try {
    for (let part = await read(); part.length > 0;) {
      const next = read();
      next.catch(() => undefined);
      yield part;
      part = await next;
    }
  } finally {
    // It waits for the read that is under way, which on a pipe may never end.
    file.close().catch(() => undefined);
  }
}

function fromPath(path: string): ByteSource {
  const fs = builtin("node:fs");
  if (/[\r\n]/.test(path)) invalidArgument(`${quoted(path)} is not a path; to read a text, pass new Blob([text])`);
  if (!fs || /^https?:/i.test(path)) {
    invalidArgument(`${quoted(path, 80)} is not a path that can be opened here; pass a File, or the Response of fetch`);
  }
  return byteSource(path, () => partsOfFile(fs, path.startsWith("file:") ? new URL(path) : path), "not-found", false);
}

function fromResponse({ url, ok, status, body, bodyUsed }: Response): ByteSource {
  // A query may hold a signature.
  const file = /^https?:[^?#]*/.exec(url)?.[0] ?? UNNAMED;
  if (!ok)
    throw new ScitokError(status === 404 ? "not-found" : "network", `${file}: the server answered HTTP ${status}`);
  if (bodyUsed) invalidArgument(`${file}: the body of this Response has been read already`);
  return byteSource(file, () => (body ? partsOf(body) : []), "network");
}

export function openSource(source: FileSource): ByteSource {
  const unnamed = (open: () => Parts): ByteSource => byteSource(UNNAMED, open, "invalid-input");
  switch (tagOf(source)) {
    case "String":
    case "URL":
      return fromPath((source as string | URL).toString());
    case "Response":
      return fromResponse(source as Response);
    case "Blob":
    case "File":
      return byteSource(
        (source as Partial<File>).name || UNNAMED,
        () => partsOf((source as Blob).stream()),
        "not-found",
      );
    case "ReadableStream":
      return unnamed(() => partsOf(source as ReadableStream<Uint8Array>));
    case "ArrayBuffer":
      return unnamed(() => [new Uint8Array(source as ArrayBuffer)]);
    case "Uint8Array":
      return unnamed(() => [source]);
  }
  const { name, stream } = Object(source) as Partial<NamedStream>;
  if (typeof name === "string" && Symbol.asyncIterator in Object(stream))
    return byteSource(name, () => stream as Parts, "not-found", false);
  if (Symbol.asyncIterator in Object(source)) return unnamed(() => source as Parts);
  invalidArgument(`the source must be a path, a Blob, a Response, a stream or bytes, not ${described(source)}`);
}
