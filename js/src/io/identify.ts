import { ScitokError } from "../base/errors.js";
import { kindOf } from "../judges/index.js";
import { withContent } from "./bytes/content.js";
import { openSource } from "./bytes/source.js";
import { GCT_VERSION, GEO_LINE } from "./expression/header.js";
import { sequenceFormatOf } from "./records/format.js";
import { layoutOf } from "./records/layout.js";
import { isListOfNames, isNumber } from "./records/looks.js";
import { isBlankOrComment, openText, type Text } from "./text/lines.js";
import { mostly } from "./text/table.js";
import type { FileContents, FileSource } from "./types.js";

/** Of sequences and molecules, in UniProt, RefSeq, GenBank, the PDB, Ensembl, dbSNP, ChEMBL, ZINC and DrugBank. */
const ACCESSION =
  /^([A-Z]\d[A-Z\d]{3}\d(\w{4})?|[A-Z]{2}_\w+|[A-Z]{2,4}\d{5,}|\d\w{3,5}|ENS[A-Z]*P\d+|rs\d+|CHEMBL\d+)(\.\d+)?$/;
const GENE_ID = /^(ENS[A-Z]*G|LOC|LINC)\d/;

function holdsRecords(text: Text): boolean {
  try {
    layoutOf(text, {});
    return true;
  } catch (error) {
    if (error instanceof ScitokError) return false;
    throw error;
  }
}

function contentsOf(text: Text): FileContents {
  if (GCT_VERSION.test(text.sample[0] ?? "")) return "expression";
  const lines = text.sample.filter((line) => !isBlankOrComment(line)).map((line) => line.trim());
  if (isListOfNames(lines))
    return mostly(lines, (name) => ACCESSION.test(name) && !GENE_ID.test(name)) ? "records" : "genes";
  if (holdsRecords(text)) return "records";
  // A broken table is told by its cells, so that the reader that names its fault is the right one.
  const rows = lines.slice(1).map((line) => line.replaceAll('"', "").split(/[\t,;]/, 50));
  const isSequence = (cell: string): boolean => !cell.includes(" ") && kindOf(cell) !== undefined;
  const hasSequences = rows.filter((cells) => cells.some(isSequence)).length > rows.length / 4;
  return !hasSequences && rows.some((cells) => cells.length > 1 && cells.some(isNumber)) ? "expression" : "records";
}

/**
 * Tells from a file's start which reader it is for: `readRecords`, `readExpression` or `readGenes`. It throws for a
 * format that none of them reads.
 */
export async function identify(source: FileSource): Promise<FileContents> {
  const answers = withContent(openSource(source), async function* (content) {
    const isSequenceFile = sequenceFormatOf(content.file, content.head, "sequences or expression values");
    yield isSequenceFile ? "records" : contentsOf(await openText(content, GEO_LINE));
  });
  for await (const contents of answers) return contents;
  return "records";
}
