import { type Checks, BOOLEAN, checkOptions, FUNCTION, invalidArgument, oneOf, STRING } from "../../base/checks.js";
import { option, phrase } from "../../base/phrase.js";
import { withContent } from "../bytes/content.js";
import { type ByteSource, openSource } from "../bytes/source.js";
import { reject } from "../faults.js";
import { MAX_GENES } from "../limits.js";
import { Notes } from "../notes.js";
import { sequenceFormatOf } from "../records/format.js";
import { openText } from "../text/lines.js";
import type { ExpressionOptions, ExpressionSample, FileSource } from "../types.js";
import { allGenes, GeneList } from "./genes.js";
import { layoutOf } from "./layout.js";
import { ExpressionTable, type Sample, type SampleOptions } from "./table.js";

const CHECKS: Checks<ExpressionOptions> = {
  genes: [
    "an array of 1 to 2^22 names",
    (value) =>
      Array.isArray(value) && value.length > 0 && value.length <= MAX_GENES && Array.from(value).every(STRING[1]),
  ],
  samples: oneOf("rows", "columns"),
  column: STRING,
  aliases: BOOLEAN,
  onNote: FUNCTION,
};

/** `options` must have passed their checks. */
export function readSamples(source: ByteSource, options: SampleOptions): AsyncGenerator<Sample> {
  if (options.samples === "rows" && options.column !== undefined)
    invalidArgument(phrase`${option("column")} chooses a sample, so it is for tables with the samples in columns`);
  return withContent(source, async function* (content) {
    const { file, head } = content;
    const format = sequenceFormatOf(file, head, "expression values");
    if (format) reject({ file }, `this looks like ${format.toUpperCase()}, not like a table of expression values`);
    const text = await openText(content);
    const list = options.genes && new GeneList(options.genes);
    const notes = new Notes(options);
    const layout = layoutOf(text, options, list, notes);
    const table = new ExpressionTable(text, layout, list ?? allGenes(), options, notes);
    yield* layout.samples === "rows" ? table.samplesInRows() : table.samplesInColumns();
    notes.end();
  });
}

/** Reads the samples of an expression table: CSV or TSV with samples in rows or in columns, GCT, or GDC STAR counts. */
export async function* readExpression(
  source: FileSource,
  options?: ExpressionOptions,
): AsyncIterableIterator<ExpressionSample> {
  yield* readSamples(openSource(source), checkOptions(options, CHECKS));
}
