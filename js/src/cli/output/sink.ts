import { createWriteStream } from "node:fs";
import type { FileHandle } from "node:fs/promises";
import { ScitokError } from "../../slim.js";
import { messageOf } from "../terminal.js";

/** Whoever reads our output has stopped, as `head` does. That is no failure. */
export class ClosedPipe extends Error {}

/** Resolves when the bytes may be overwritten. */
export type Sink = (bytes: Uint8Array) => Promise<void>;

export async function writing<Result>(path: string, write: () => Promise<Result> | Result): Promise<Result> {
  try {
    return await write();
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code === "EPIPE" || code === "ECONNRESET") throw new ClosedPipe();
    const message = `cannot write ${path}: ${messageOf(cause)}`;
    throw new ScitokError(code === "ENOSPC" || code === "EFBIG" ? "limit" : "not-found", message, { cause });
  }
}

const NAMED: Readonly<Record<string, number>> = { "-": 1, "/dev/stdout": 1, "/dev/stderr": 2 };

/** The open file that a path stands for, if it does. */
export function descriptorOf(path: string): number | undefined {
  const [, number] = /^\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(path) ?? [];
  return number === undefined ? (Object.hasOwn(NAMED, path) ? NAMED[path] : undefined) : Number(number);
}

export function descriptorSink(fd: number): Sink {
  const [name, stream] =
    fd === 1
      ? ["standard output", process.stdout]
      : fd === 2
        ? ["standard error", process.stderr]
        : [`/dev/fd/${fd}`, createWriteStream("", { fd, autoClose: false }).on("error", () => undefined)];
  return (bytes) =>
    writing(
      name,
      () => new Promise<void>((resolve, reject) => stream.write(bytes, (error) => (error ? reject(error) : resolve()))),
    );
}

// `writeFile` would wait for the main thread after each half megabyte.
export const fileSink =
  (path: string, file: FileHandle): Sink =>
  (bytes) =>
    writing(path, async () => {
      for (let done = 0; done < bytes.length;) done += (await file.write(bytes, done)).bytesWritten;
    });

export const print = (lines: readonly string[]): Promise<void> =>
  descriptorSink(1)(Buffer.from(`${lines.join("\n")}\n`));
