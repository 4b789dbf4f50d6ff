import { type ByteWriter, withWriter } from "./byte-writer.js";
import { fileSink, standardOutput } from "./sink.js";
import { stageFile } from "./staging.js";

/** "-" is standard output. */
export const withFileWriter = (path: string, work: (writer: ByteWriter) => Promise<void>): Promise<void> =>
  path === "-" ? withWriter(standardOutput, work) : stageFile(path, (file) => withWriter(fileSink(path, file), work));
