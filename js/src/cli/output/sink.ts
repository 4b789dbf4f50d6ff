import type { FileHandle } from "node:fs/promises";
import { ScitokError } from "../../base/errors.js";
import { messageOf } from "../../base/wording.js";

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

const streamSink =
  (name: string, stream: "stdout" | "stderr"): Sink =>
  (bytes) =>
    writing(
      name,
      () =>
        new Promise<void>((resolve, reject) => {
          process[stream].write(bytes, (error) => (error ? reject(error) : resolve()));
        }),
    );

export const standardOutput = streamSink("standard output", "stdout");
export const standardError = streamSink("standard error", "stderr");

// `writeFile` would wait for the main thread after each half megabyte.
export const fileSink =
  (path: string, file: FileHandle): Sink =>
  (bytes) =>
    writing(path, async () => {
      for (let done = 0; done < bytes.length;) done += (await file.write(bytes, done)).bytesWritten;
    });

export const print = (lines: readonly string[]): Promise<void> => standardOutput(Buffer.from(`${lines.join("\n")}\n`));
