// Writes a stream's rows and notices to their places. Neither takes its place before both are whole.
import { type FileHandle, open } from "node:fs/promises";
import { join } from "node:path";
import * as io from "../../io/index.js";
import type { Notice } from "../../slim.js";
import { noticeInFlags } from "../terminal.js";
import type { Places } from "./places.js";
import { ClosedPipe, descriptorOf, descriptorSink, fileSink, type Sink, writing } from "./sink.js";
import { stageFile, stageFolder } from "./staging.js";

const NOTICE_BUFFER_LENGTH = 2 ** 16;

/** Where the shell has sent a descriptor to a file, that file must be added to, and not replaced. */
function withSink(path: string, work: (sink: Sink, isLive: boolean) => Promise<void>): Promise<void> {
  const descriptor = descriptorOf(path);
  if (descriptor !== undefined) return work(descriptorSink(descriptor), true);
  return stageFile(path, (file) => work(fileSink(path, file), false));
}

/** Whoever reads the notices may stop, and the rows are still wanted. */
export class NoticeFile {
  #sink: Sink | undefined;
  #lines = "";

  readonly add = (notice: Notice, record: io.RecordPlace): Promise<void> | undefined => {
    this.#lines += io.noticeLine({ ...notice, message: noticeInFlags(notice) }, record);
    return this.#lines.length > NOTICE_BUFFER_LENGTH ? this.flush() : undefined;
  };

  async flush(): Promise<void> {
    const bytes = Buffer.from(this.#lines);
    this.#lines = "";
    await this.#sink?.(bytes).catch((error: unknown) => {
      if (!(error instanceof ClosedPipe)) throw error;
      this.#sink = undefined;
    });
  }

  /** The notices before a fault are written too, which shows where they cannot be taken back. */
  during(path: string, work: () => Promise<void>): Promise<void> {
    return withSink(path, (sink) => {
      this.#sink = sink;
      return work().finally(() => this.flush());
    });
  }
}

function writeFolder(
  path: string,
  write: (create: (name: string) => Promise<io.NpyFile>) => Promise<void>,
): Promise<void> {
  return stageFolder(path, io.NPY_FILES, async (folder) => {
    const files: FileHandle[] = [];
    try {
      await write(async (name) => {
        const file = await writing(path, () => open(join(folder, name), "w"));
        files.push(file);
        return {
          write: fileSink(path, file),
          rewriteStart: (bytes) => writing(path, () => file.write(bytes, 0, undefined, 0)),
        };
      });
    } finally {
      await writing(path, () => Promise.all(files.map((file) => file.close())));
    }
  });
}

export function writeRows(
  rows: io.RowStream,
  places: Places,
  notices: NoticeFile,
  options: io.DatasetFileOptions,
): Promise<void> {
  const { format, output } = places;
  const thenNotices = (written: Promise<void>): Promise<void> => written.then(() => notices.flush());
  const write = (): Promise<void> =>
    format === "npy"
      ? writeFolder(output, (create) => thenNotices(io.writeNpy(rows, create, options)))
      : withSink(output, (sink, live) =>
          thenNotices(
            format === "parquet" ? io.writeParquet(rows, sink, options) : io.writeJsonLines(rows, sink, { live }),
          ),
        );
  return places.notices === undefined ? write() : notices.during(places.notices, write);
}
