// Files with a record on each line.
import { option, phrase } from "../../base/phrase.js";
import { type Place, reject, upToFault } from "../faults.js";
import { EmptyRows, type Notes } from "../notes.js";
import { isComment, type Text } from "../text/lines.js";
import type { SequenceRecord } from "../types.js";
import { withoutCxsmiles, withoutMarker } from "./cell.js";
import { type Content, namesSequences } from "./evidence.js";
import { firstWord, looksSplit } from "./looks.js";

export interface LineLayout {
  format: "smi" | "lines";
  /** Undefined if each line is to be read as it stands, even one that looks like a comment. */
  content: Content | undefined;
  /** The line of a header such as "SMILES Name". */
  header?: number | undefined;
}

export function rejectSplit(place: Place): never {
  const advice = phrase`remove the spaces, or pass ${option("format", "lines")} to read it as it stands`;
  reject(place, "the line looks already split into tokens", { advice });
}

export async function* readLines(
  { file, lines }: Text,
  { format, content, header }: LineLayout,
  notes: Notes,
): AsyncGenerator<SequenceRecord[]> {
  const emptyRows = new EmptyRows(notes);
  let record = 0;

  function take(whole: string, line: number, records: SequenceRecord[]): void {
    if (record === 0 ? whole === "" : emptyRows.skips({ line, cells: [whole] })) return;
    // Files that were joined have their header again.
    if (line === header || (content && isComment(whole)) || (format === "smi" && namesSequences(firstWord(whole)))) {
      if (record > 0 || (format === "lines" && line === header)) notes.count("skipped-lines", line);
      return;
    }
    record++;
    const text = format === "smi" ? withoutCxsmiles(whole, line, notes) : whole;
    const sequence = format === "smi" ? firstWord(text) : text;
    if (sequence !== text && looksSplit(text)) rejectSplit({ file, record, line });
    const [name] = text.slice(sequence.length).trimStart().split("\t", 1);
    records.push({
      id: name?.trimEnd() || String(record),
      sequence: withoutMarker(sequence, content ?? "text", line, notes),
    });
  }

  for await (const { first, texts } of lines) {
    yield* upToFault<SequenceRecord>((records) => texts.forEach((text, i) => take(text.trim(), first + i, records)));
  }
}
