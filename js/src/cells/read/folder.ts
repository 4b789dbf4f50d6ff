// A 10x folder: a Matrix Market file, with a list of barcodes and a table of features.
import { ScitokError } from "../../base/errors.js";
import { counted, grouped } from "../../base/wording.js";
import { withContent } from "../../io/bytes/content.js";
import type { ByteSource } from "../../io/bytes/source.js";
import { listed, reject } from "../../io/faults.js";
import { splitLines } from "../../io/text/lines.js";
import { unquoted } from "../../io/text/rows.js";
import { MAX_CELLS, MAX_GENES } from "../limits.js";
import { broken, checkShape, type Layout } from "./matrix.js";
import { entriesOf, headerOf } from "./matrix-market.js";
import { BARCODES_NAME, FEATURES_NAME, MATRIX_NAME } from "./names.js";
import { regrouped } from "./regroup.js";

/** Files by name. Each can be opened any number of times. */
export type Files = ReadonlyMap<string, () => ByteSource>;

/** GEO keeps several samples in one folder, each with a prefix. */
function pick(files: Files, pattern: RegExp, usual: string, prefix?: string): string {
  const all = [...files.keys()].filter((name) => pattern.test(name)).sort();
  const own = all.filter((name) => name.replace(pattern, "") === prefix);
  const [name, ...others] = own.length > 0 ? own : all;
  if (name === undefined) throw new ScitokError("not-found", `there is no ${usual}, which a 10x folder has`);
  if (others.some((other) => other !== `${name}.gz`))
    broken(`${listed([name, ...others])} could each be its ${usual}`, "name one sample's .mtx file");
  return name;
}

async function first<Item>(items: AsyncIterable<Item>): Promise<Item> {
  for await (const item of items) return item;
  throw new Error("there is no item");
}

/** The cells of each line that is not blank. Cell Ranger parts them by tabs, and a spreadsheet may not have. */
async function rowsIn(source: ByteSource, most: number): Promise<string[][]> {
  const rows: string[][] = [];
  let delimiter: string | undefined;
  for await (const { texts } of withContent(source, splitLines)) {
    for (const text of texts) {
      if (!/[^\s,;]/.test(text)) continue;
      delimiter ??= text.includes("\t") ? "\t" : (/[,;]/.exec(text)?.[0] ?? "\t");
      rows.push(text.split(delimiter).map(unquoted));
    }
    if (rows.length > most) reject(source, `it is over the limit of ${grouped(most)} lines`, { code: "limit" });
  }
  return rows;
}

export async function readFolder(files: Files, chosen?: string): Promise<Layout> {
  const matrixName = chosen ?? pick(files, MATRIX_NAME, "matrix.mtx", "");
  const prefix = matrixName.replace(MATRIX_NAME, "");
  const open = (name: string): ByteSource => ({ ...(files.get(name) as () => ByteSource)(), file: name });
  const barcodes = await rowsIn(open(pick(files, BARCODES_NAME, "barcodes.tsv", prefix)), MAX_CELLS);
  const featuresName = pick(files, FEATURES_NAME, "features.tsv", prefix);
  const features = await rowsIn(open(featuresName), MAX_GENES);
  const header = await first(withContent(open(matrixName), ({ file, head }) => [headerOf(file, head)]));
  // Cell Ranger has genes in rows, and kallisto has cells there.
  const fits = (cells: number, genes: number): boolean => cells === barcodes.length && genes === features.length;
  const hasCellsInRows = !fits(header.columns, header.rows) && fits(header.rows, header.columns);
  checkShape(
    hasCellsInRows ? [header.rows, header.columns] : [header.columns, header.rows],
    barcodes.length,
    features.length,
  );

  const width = features[0]?.length ?? 1;
  const odd = features.findIndex((cells) => cells.length < Math.min(width, 3));
  if (odd >= 0)
    reject(
      { file: featuresName },
      `the first gene has ${counted(width, "column")}, and gene ${grouped(odd + 1)} has fewer`,
    );
  const names = ["id", "name", "feature_type"]
    .slice(0, width)
    .map((name, column) => ({ header: name, values: features.map((cells) => cells[column] ?? "") }));
  const scan = (): ReturnType<typeof entriesOf> =>
    withContent(open(matrixName), ({ file, chunks }) => entriesOf(file, chunks, header, hasCellsInRows));
  return {
    count: barcodes.length,
    genes: { count: features.length, names },
    matrix: regrouped(scan, barcodes.length),
    ids: (from, end) => barcodes.slice(from, end).map(([barcode = ""]) => barcode),
    facts: new Map(),
  };
}
