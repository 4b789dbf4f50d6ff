// Files with a record on each line.
import { upToFault } from "../groups.js";
import { EmptyRows, type Notes } from "../notes.js";
import { isBlankOrComment, isComment, type Text } from "../text/lines.js";
import type { RecordOptions, SequenceRecord } from "../types.js";
import { cellReader, withoutCxsmiles } from "./cell.js";
import { namesSequences } from "./evidence.js";
import { type LineLayout, rejectSplit, WrappingCheck } from "./line-layout.js";
import { firstWord, isDotBracket, looksSplit } from "./looks.js";

export async function* readLines(
  { file, sample, lines }: Text,
  { format, kind, header }: LineLayout,
  { verbatim = false, places }: RecordOptions,
  notes: Notes,
): AsyncGenerator<SequenceRecord[]> {
  const emptyRows = new EmptyRows(notes);
  const isSmi = format === "smi";
  const sampled = sample.filter((text, i) => !isBlankOrComment(text) && i + 1 !== header).map((text) => text.trim());
  const sequenceIn = cellReader(kind ?? "text", isSmi ? sampled.map(firstWord) : sampled, verbatim, notes);
  const mayBeWrapped = !isSmi && !verbatim && header === undefined && (kind === "dna" || kind === "protein");
  // A short file is refused before it gives any record.
  if (mayBeWrapped) sampled.reduce((check, line) => check.add(line), new WrappingCheck()).end(file);
  const wrapping = mayBeWrapped ? new WrappingCheck() : undefined;
  let record = 0;

  function take(untrimmed: string, line: number, records: SequenceRecord[]): void {
    const whole = untrimmed.trim();
    if (record === 0 ? whole === "" : emptyRows.skips({ line, cells: [whole] })) return;
    const word = isSmi ? firstWord(whole) : whole;
    // Files that were joined have their header again.
    if (line === header || (kind && whole.startsWith("#") && isComment(whole)) || (isSmi && namesSequences(word))) {
      if (record > 0 || (!isSmi && line === header)) notes.count("skipped-lines", line);
      return;
    }
    if (kind === "dna" && !verbatim && isDotBracket(whole)) return notes.count("structures", line);
    const place = { file, record: ++record, line };
    if (whole !== "") wrapping?.add(whole);
    const text = isSmi ? withoutCxsmiles(whole, line, notes) : whole;
    if (word.length < text.length && looksSplit(text)) rejectSplit(place, text);
    const rest = text.slice(word.length).trimStart();
    const name = rest.includes("\t") ? rest.slice(0, rest.indexOf("\t")).trimEnd() : rest;
    const found: SequenceRecord = { id: name || String(record), sequence: sequenceIn(word, place) };
    if (places) found.place = { line, sequenceLine: line, sequenceOffset: untrimmed.indexOf(whole) };
    records.push(found);
  }

  for await (const { first, texts } of lines) {
    yield* upToFault<SequenceRecord>((records) => texts.forEach((text, i) => take(text, first + i, records)));
  }
  wrapping?.end(file);
}
