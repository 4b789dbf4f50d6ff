// Tells a file's format from its start.
import type { SequenceFormat } from "../../engine/sequence-reader.js";
import { quoted } from "../../wording.js";
import { reject } from "../faults.js";
import { isBlankOrComment, type Text } from "../text/lines.js";
import { mostly, type TableSample } from "../text/table.js";
import { rejectHeaderless } from "./columns.js";
import { ALREADY_SPLIT } from "./line-records.js";
import { firstWord, looksLikeSequence, looksLikeSmiles, looksSplit, looksTagged, namesSequences } from "./looks.js";

const OTHER_FORMATS: readonly (readonly [start: RegExp, name: string])[] = [
  [/^\s*<(!doctype|html|\?xml)/i, "a web page or XML"],
  [/^\s*(\{\s*"|\[\s*[{"])/, "JSON"],
  [/^@(HD|SQ|RG|PG)\t[A-Z]{2}:/, "a SAM file"],
  [/^##fileformat=VCF/, "a VCF file"],
  [/^##gff-version/, "a GFF file"],
  [/^ID {3}\S/, "an EMBL or UniProt entry"],
  [/^(HEADER {4}|ATOM {2}|data_\S+\s+#)/, "a PDB or mmCIF file"],
  [/^(CLUSTAL |# STOCKHOLM)/, "an alignment"],
  [/^(.*\r?\n){3}.*V[23]000\s/, "an SDF or MOL file"],
  [/^version https:\/\/git-lfs/, "a Git LFS pointer"],
];

/** Undefined if the text is none of the formats that the core reads. */
export function sequenceFormatOf(file: string, head: string): SequenceFormat | undefined {
  for (const [start, name] of OTHER_FORMATS) {
    if (start.test(head)) reject({ file }, `this looks like ${name}, which scitok does not read`, "unsupported");
  }
  const lines = head.split(/[\r\n]+/).map((line) => line.trim());
  const first = lines.find((line) => /^[^#;]/.test(line)) ?? "";
  if (first.startsWith(">")) return "fasta";
  if (first.startsWith("@")) return "fastq";
  return lines.some((line) => /^LOCUS\s.*\s(bp|aa)\b/.test(line)) || /^LOCUS {2}/.test(first) ? "genbank" : undefined;
}

const isTitle = (line: string): boolean =>
  /^(seqs?|peptides?|proteins?|[dr]na|text|molecules?)$/i.test(line) ||
  (/\s|^[A-Z][a-z]+:?$/.test(line) && !looksLikeSequence(line));

/** For a text that has no header. `table` is its likeliest split into cells. */
export function lineFormatOf({ file, sample }: Text, table: TableSample | undefined): "smi" | "lines" {
  const trimmed = sample.map((line) => line.trim());
  const lines = trimmed.filter((line) => !isBlankOrComment(line) && !namesSequences(firstWord(line)));
  const rejectAt = (line: string, cause: string): never => reject({ file, line: trimmed.indexOf(line) + 1 }, cause);
  const [first] = lines;
  if (first === undefined) return "smi";
  const rejectTitle = (format: string): never =>
    rejectAt(first, `${quoted(first)} looks like a title; remove it, begin it with "#", or pass format: "${format}"`);

  if (lines.some((line) => /^>(?!\S*>)|^\+$/.test(line)))
    rejectAt(first, `${quoted(first)} stands before the first record; remove it, or begin it with "#"`);
  if (mostly(lines, looksTagged)) return "lines";
  if (mostly(lines, looksSplit)) rejectAt(lines.find(looksSplit) ?? first, ALREADY_SPLIT);
  const [titled, named] = [isTitle(first) && !looksLikeSmiles(firstWord(first)), lines.slice(1)];
  const body = titled && named.length > 0 ? named : lines;
  if (mostly(body.map(firstWord), looksLikeSmiles)) return titled ? rejectTitle("smi") : "smi";
  if (table && table.width > 1) rejectHeaderless(file, table, undefined);
  if (!body.some((line) => /\s/.test(line))) return titled ? rejectTitle("lines") : "lines";
  return rejectAt(
    body.find((line) => /\s/.test(line)) ?? first,
    'cannot tell the format: this is not FASTA, FASTQ, GenBank, SMILES or a table with a header; pass format: "lines" to read each line as it stands, or format: "smi" for its first word',
  );
}
