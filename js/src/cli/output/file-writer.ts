import { type ByteWriter, withWriter } from "./byte-writer.js";
import { fileSink, standardError, standardOutput } from "./sink.js";
import { stageFile } from "./staging.js";

/** Where the shell has sent one of these to a file, that file must be added to, and not replaced. */
const STREAMS = new Map([
  ["-", standardOutput],
  ["/dev/stdout", standardOutput],
  ["/dev/stderr", standardError],
]);

export function withFileWriter(path: string, work: (writer: ByteWriter) => Promise<void>): Promise<void> {
  const stream = STREAMS.get(path);
  return stream ? withWriter(stream, work) : stageFile(path, (file) => withWriter(fileSink(path, file), work));
}
