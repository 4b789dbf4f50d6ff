// Tells a file's format from its start.
import type { SequenceFormat } from "../../engine/sequence-reader.js";
import { couldBe } from "../../judges/index.js";
import { rejectOtherFormats } from "../other-formats.js";
import { firstWord } from "./looks.js";

/** Undefined for a table, or for a file with a record on each line. */
export function sequenceFormatOf(file: string, head: string, wanted = "sequences"): SequenceFormat | undefined {
  rejectOtherFormats(file, head, wanted);
  const lines = head.split(/[\r\n]+/).map((line) => line.trim());
  const first = lines.find((line) => /^[^#;]/.test(line)) ?? "";
  // A record further down counts too, so that a title above it gets the parser's message.
  const hasRecord = (title: RegExp): boolean =>
    lines.some((line, i) => title.test(line) && /^[a-z*-]+$/i.test(lines[i + 1] ?? "") && !/^>\S*>/.test(line));
  // ">>CC" is a reaction.
  const isReaction = /^>[^>\s]*>[^>\s]+(\s|$)/.test(first) && couldBe(firstWord(first), "molecule");
  if (first.startsWith(">") && !isReaction) return "fasta";
  if (first.startsWith("@")) return "fastq";
  if (/^LOCUS {2}/.test(first) || lines.some((line) => /^LOCUS\s.*\s(bp|aa)\b/.test(line))) return "genbank";
  return hasRecord(/^@/) ? "fastq" : hasRecord(/^>/) ? "fasta" : undefined;
}
