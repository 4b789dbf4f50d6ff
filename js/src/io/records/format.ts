// Tells a file's format from its start.
import type { SequenceFormat } from "../../engine/sequence-reader.js";
import { quoted } from "../../wording.js";
import { reject } from "../faults.js";
import { isBlankOrComment, type Text } from "../text/lines.js";
import { columnOf, mostly, type TableSample } from "../text/table.js";
import { type Header, rejectHeaderless } from "./columns.js";
import { ALREADY_SPLIT } from "./line-records.js";
import { firstWord, looksLikeSmiles, looksLikeWholeSmiles, looksSplit, looksTagged, namesSequences } from "./looks.js";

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
  // A record further down counts too, so that a title above it gets the parser's message. ">>CC" is a reaction.
  const hasRecord = (title: RegExp): boolean =>
    lines.some((line, i) => title.test(line) && /^[a-z*-]+$/i.test(lines[i + 1] ?? "") && !/^>\S*>/.test(line));
  if (first.startsWith(">")) return "fasta";
  if (first.startsWith("@")) return "fastq";
  if (/^LOCUS {2}/.test(first) || lines.some((line) => /^LOCUS\s.*\s(bp|aa)\b/.test(line))) return "genbank";
  return hasRecord(/^@/) ? "fastq" : hasRecord(/^>/) ? "fasta" : undefined;
}

/** "SMILES Name" heads a .smi file, not a table of one column. */
export function headsSmi({ row, body }: Header): boolean {
  const [header = "", second] = row.cells;
  const lines = columnOf(body, 0);
  const hasNames = [header, ...lines].some((line) => /\s/.test(line));
  return (
    second === undefined &&
    hasNames &&
    /smiles|rxn|reaction/i.test(firstWord(header)) &&
    mostly(lines.map(firstWord), looksLikeSmiles)
  );
}

const isTitle = (line: string): boolean =>
  /^(seqs?|peptides?|proteins?|[dr]na|text|molecules?)$/i.test(line) ||
  (/\s|^[A-Z][a-z]+:?$/.test(line) && !looksLikeSmiles(firstWord(line)));

/** For a text that is no table with a header. `table` is its likeliest split into cells. */
export function lineFormatOf({ file, sample }: Text, table: TableSample | undefined): "smi" | "lines" {
  const trimmed = sample.map((line) => line.trim());
  const lines = trimmed.filter((line) => !isBlankOrComment(line));
  const [first] = lines;
  if (first === undefined || mostly(lines, looksTagged)) return "lines";
  const rejectAt = (line: string, cause: string): never => reject({ file, line: trimmed.indexOf(line) + 1 }, cause);
  const rejectTitle = (format: string): never =>
    rejectAt(first, `${quoted(first)} looks like a title; remove it, begin it with "#", or pass format: "${format}"`);
  if (mostly(lines, looksSplit)) rejectAt(lines.find(looksSplit) ?? first, ALREADY_SPLIT);

  const hasHeader = namesSequences(firstWord(first));
  const hasTitle = hasHeader || isTitle(first);
  const body = hasTitle && lines.length > 1 ? lines.slice(1) : lines;
  if (mostly(body.map(firstWord), looksLikeWholeSmiles)) return hasTitle && !hasHeader ? rejectTitle("smi") : "smi";
  if (table && (table.stop || table.width > 1)) rejectHeaderless(file, table, undefined);
  const spaced = body.find((line) => /\s/.test(line));
  if (spaced === undefined) return hasTitle ? rejectTitle("lines") : "lines";
  const advice = 'pass format: "lines" to read each line as it stands, or format: "smi" for its first word';
  return rejectAt(spaced, `this is not FASTA, FASTQ, GenBank, SMILES or a table with a header; ${advice}`);
}
