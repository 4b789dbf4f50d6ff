// Says what a model does not see of a file's cells.
import { counted, grouped, quoted } from "../base/wording.js";
import type { SummaryNote } from "../io/encode/types.js";
import { addTallies, type Batch, emptyBatch } from "./ranges.js";
import type { GeneMatch } from "./types.js";

export class CellNotes {
  readonly tallies = emptyBatch().tallies;
  #cutCells = 0;
  readonly #leftOut = { empty: { count: 0, first: "" }, filtered: { count: 0, first: "" } };

  constructor(
    readonly file: string,
    readonly match: GeneMatch,
  ) {}

  add(batch: Batch): void {
    addTallies(this.tallies, batch.tallies);
    this.#cutCells += batch.cutCells;
    for (const reason of ["empty", "filtered"] as const) {
      const leftOut = this.#leftOut[reason];
      if (leftOut.count === 0) leftOut.first = batch[reason][0] ?? "";
      leftOut.count += batch[reason].length;
    }
  }

  notes(): SummaryNote[] {
    const { header, known, unknown, notGenes, merged } = this.match;
    const { empty, filtered } = this.#leftOut;
    const share = (part: "unknown" | "cut"): string =>
      `${Number(((100 * this.tallies[part].counts) / (this.tallies.all.counts || 1)).toPrecision(2))}% of all counts`;
    const cells = ({ count, first }: typeof empty): string => `${counted(count, "cell")} (first ${quoted(first, 40)})`;
    const genes = `${grouped(unknown)} of ${counted(known + unknown, "gene")}`;
    const notes: [code: string, count: number, problem: string][] = [
      ["gene-names", 1, `the genes are named by the column ${quoted(header, 40)}`],
      ["not-genes", notGenes, `left out as no genes: ${counted(notGenes, "feature")}`],
      ["merged-genes", merged, `added to another of the same gene: ${counted(merged, "column")}`],
      ["unknown-genes", unknown, `unknown to this model: ${genes}, with ${share("unknown")}`],
      [
        "cut-genes",
        this.#cutCells,
        `past the limit: genes of ${counted(this.#cutCells, "cell")}, with ${share("cut")}`,
      ],
      ["empty-cells", empty.count, `left out as empty, with no gene that this model knows: ${cells(empty)}`],
      ["filtered-cells", filtered.count, `left out as obs/filter_pass is not 1: ${cells(filtered)}`],
    ];
    return notes
      .filter(([, count]) => count > 0)
      .map(([code, , problem]) => ({ code, file: this.file, problem, advice: [] }));
  }
}
