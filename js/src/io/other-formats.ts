// Names the text formats that people try and that a reader does not take.
import { reject } from "./faults.js";
import { isBlankOrComment, type Text } from "./text/lines.js";

const OTHER_FORMATS: readonly (readonly [start: RegExp, name: string])[] = [
  [/^\s*<(!doctype|html|\?xml)/i, "a web page or XML"],
  [/^\s*(\{\s*("|\}|$)|\[\s*([{"\]]|\[?[-\d.]+\s*,|$))/, "JSON"],
  [/^@(HD|SQ|RG|PG)\t[A-Z]{2}:/, "a SAM file"],
  [/^##fileformat=VCF/, "a VCF file"],
  [/^##gff-version|^(#.*\r?\n)*([^\t\n]+\t){3}\d+\t\d+\t[\d.]+\t[-+.]\t[012.]\t(\w+=|\w+ ")/, "a GFF or GTF file"],
  [/^%%MatrixMarket/i, "a Matrix Market (.mtx) file"],
  [/^ID {3}\S/, "an EMBL or UniProt entry"],
  [/^(HEADER {4}|ATOM {2}|data_\S+\s+#)/, "a PDB or mmCIF file"],
  [/^>\w+:\w+:sequence\s[^>]*>\w+:\w+:secstr/, "the PDB's file of secondary structures"],
  [/^InChI=/, "a list of InChI strings"],
  [/^(CLUSTAL|MUSCLE) /, "a Clustal alignment"],
  [/^# STOCKHOLM/, "a Stockholm alignment"],
  [/^(#NEXUS|#MEGA\s|!![AN]A_MULTIPLE_ALIGNMENT|PileUp\s|##maf )/i, "a NEXUS, MEGA, MSF or MAF alignment"],
  [/^ *\d+ +\d+ *\r?\n.{1,40}[A-Za-z-]{10}/, "a PHYLIP alignment"],
  [/^>(P1|F1|D[LC]|R[LC]|N[13]);.*\r?\n.*\r?\n[^>]*\*/, "a PIR file"],
  [/^(.*\r?\n){0,5} *1\s+[ACGU]\s+(0\s+2\s+\d+\s+1|\d+)\r?\n *2\s+[ACGU]\s/, "a CT or BPSEQ file of base pairs"],
  [/^(.*\r?\n){3}.*V[23]000\s/, "an SDF or MOL file"],
  [/^version https:\/\/git-lfs/, "a Git LFS pointer"],
];

const rejectFormat = (file: string, name: string, wanted: string): never =>
  reject({ file }, `this looks like ${name}, which cannot be read as ${wanted}`, { code: "unsupported" });

export function rejectOtherFormats(file: string, head: string, wanted: string): void {
  for (const [start, name] of OTHER_FORMATS) if (start.test(head)) rejectFormat(file, name, wanted);
}

/** The lines of a BED file that are meant for a genome browser. */
export const isTrackLine = (line: string): boolean => /^\s*(track(\s+\w+=|\s*$)|browser\s+[a-z])/.test(line);

/** The header of a BED file, which most do not have. */
export const isBedHeader = ([, start = "", end = ""]: readonly string[]): boolean =>
  /start$/i.test(start) && /(end|stop)$/i.test(end);

/** Only for a text in which nothing else was found: a table of sequences may begin with BED's three columns. */
export function rejectBed({ file, sample }: Text, wanted = "sequences"): void {
  const lines = sample.filter((line) => !isBlankOrComment(line) && !isTrackLine(line));
  const rows = lines.map((line) => line.trim().split(/\s+/, 3)).filter((cells) => !isBedHeader(cells));
  const isInterval = ([, start = "", end = ""]: string[]): boolean =>
    /^\d+ \d+$/.test(`${start} ${end}`) && Number(start) <= Number(end);
  if (rows.length > 0 && rows.every(isInterval)) rejectFormat(file, "a BED file of regions", wanted);
}
