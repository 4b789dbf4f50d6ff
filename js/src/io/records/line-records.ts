// Files with a record on each line.
import { reject, upToFault } from "../faults.js";
import { isBlankOrComment, type Text } from "../text/lines.js";
import type { SequenceRecord } from "../types.js";
import { firstWord, looksSplit, namesSequences } from "./looks.js";

export const ALREADY_SPLIT =
  'the line looks already split into tokens; remove the spaces, or pass format: "lines" to read it as it stands';

export async function* readLines(
  { file, lines }: Text,
  format: "smi" | "lines",
  skipsComments: boolean,
): AsyncGenerator<SequenceRecord[]> {
  let record = 0;

  function take(text: string, line: number, records: SequenceRecord[]): void {
    if (text === "" || (skipsComments && isBlankOrComment(text))) return;
    const sequence = format === "smi" ? firstWord(text) : text;
    // A header, as in "SMILES Name".
    if (format === "smi" && namesSequences(sequence)) return;
    record++;
    if (sequence !== text && looksSplit(text)) reject({ file, record, line }, ALREADY_SPLIT);
    const [name] = text.slice(sequence.length).trimStart().split("\t", 1);
    records.push({ id: name?.trimEnd() || String(record), sequence });
  }

  for await (const { first, texts } of lines) {
    yield* upToFault<SequenceRecord>((records) => texts.forEach((text, i) => take(text.trim(), first + i, records)));
  }
}
