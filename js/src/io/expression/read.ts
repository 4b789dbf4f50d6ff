import { type Checks, BOOLEAN, checkOptions, FUNCTION, invalidArgument, oneOf, STRING } from "../../base/checks.js";
import { option, phrase } from "../../base/phrase.js";
import { withContent } from "../bytes/content.js";
import { type ByteSource, openSource } from "../bytes/source.js";
import { reject } from "../faults.js";
import { MAX_GENES } from "../limits.js";
import { Notes } from "../notes.js";
import { sequenceFormatOf } from "../records/format.js";
import { HEADERS } from "../text/fields.js";
import { openText } from "../text/lines.js";
import type { ExpressionOptions, ExpressionSample, FileSource } from "../types.js";
import { GeneList } from "./genes.js";
import { GEO_LINE } from "./header.js";
import { layoutOf } from "./layout.js";
import { ExpressionTable } from "./table.js";
import { UNITS } from "./units.js";

const CHECKS: Checks<ExpressionOptions> = {
  genes: [
    "an array of 1 to 2^22 names",
    (value) =>
      Array.isArray(value) && value.length > 0 && value.length <= MAX_GENES && Array.from(value).every(STRING[1]),
  ],
  samples: oneOf("rows", "columns"),
  column: STRING,
  unit: oneOf(...UNITS),
  expects: ["a tokenizer's `expects`", (value) => typeof value === "object" && value !== null],
  verbatim: BOOLEAN,
  keep: HEADERS,
  label: HEADERS,
  findUnit: BOOLEAN,
  aliases: BOOLEAN,
  onNote: FUNCTION,
};

/** `options` must have passed their checks. */
export function readSamples(source: ByteSource, options: ExpressionOptions): AsyncGenerator<ExpressionSample> {
  if (options.samples === "rows" && options.column !== undefined)
    invalidArgument(phrase`${option("column")} chooses a sample, so it is for tables with the samples in columns`);
  return withContent(source, async function* (content) {
    const { file, head } = content;
    const format = sequenceFormatOf(file, head, "expression values");
    if (format) reject({ file }, `this looks like ${format.toUpperCase()}, not like a table of expression values`);
    const text = await openText(content, GEO_LINE);
    const list = options.genes && new GeneList(options.genes);
    const notes = new Notes(options);
    const layout = layoutOf(text, options, list, notes);
    const table = new ExpressionTable(text, layout, list, options, notes);
    yield* layout.samples === "rows" ? table.samplesInRows() : table.samplesInColumns();
    notes.end();
  });
}

/** Reads the samples of an expression table: in rows, in columns, or with a row for each gene and sample. */
export async function* readExpression(
  source: FileSource,
  options?: ExpressionOptions,
): AsyncIterableIterator<ExpressionSample> {
  yield* readSamples(openSource(source), checkOptions(options, CHECKS));
}
