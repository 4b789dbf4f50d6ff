import { type Checks, checkOptions, COUNT, FUNCTION, invalidArgument, LENGTH } from "../base/checks.js";
import { ScitokError } from "../base/errors.js";
import { option, phrase } from "../base/phrase.js";
import type { SpecialIds } from "../base/types.js";
import { described } from "../base/wording.js";
import { checkCell, checkValues, tableOf } from "./cell-checks.js";
import { type CellCore, type CellEncoder, UNKNOWN } from "./core.js";
import { type GeneMap, mapGenes, mapVerbatim } from "./gene-map.js";
import { symbolsIn } from "./gene-names.js";
import type { CellModel } from "./models/model.js";
import { toTensors } from "./tensors.js";
import type * as Api from "./types.js";

const CELL_CHECKS: Checks<Api.CellOptions> = { maxLength: LENGTH, seed: COUNT };

/** A table of genes as one model reads it. */
interface Reading {
  map: GeneMap;
  encoder: CellEncoder;
}

/** What `encodeCells` needs to know besides. */
interface Policy {
  /** Which cells of a file get no row. */
  filters: boolean;
  keepsEmpty: boolean;
  /** A cell's draws depend on those before it. */
  isSerial: boolean;
}

let forgotten: FinalizationRegistry<CellEncoder> | undefined;

/** FNV-1a. With a seed of its own, a cell gets the same draws whatever cells come with it, on any thread. */
function seedOf(seed: number, id = ""): number {
  let hash = Math.imul(seed, 0x9e3779b1) ^ 0x811c9dc5;
  for (let i = 0; i < id.length; i++) hash = Math.imul(hash ^ id.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}

/** `CellTokenizer` in types.ts documents the members. */
export class SparseTokenizer implements Api.CellTokenizer {
  readonly output: Api.CellTokenizer["output"];
  readonly vocabSize: number;
  readonly maxLength: number;
  readonly specialIds: SpecialIds;
  readonly padValue: number | undefined;

  readonly #core: CellCore;
  readonly #model: CellModel;
  readonly #isVerbatim: boolean;
  readonly #readings = new WeakMap<Api.GeneTable, Reading>();
  #tokens: Map<number, string> | undefined;

  constructor(
    readonly name: Api.CellModelName,
    core: CellCore,
    model: CellModel,
    isVerbatim: boolean,
  ) {
    [this.#core, this.#model, this.#isVerbatim] = [core, model, isVerbatim];
    this.output = !model.vocabulary ? "text" : model.rule.binCount > 0 ? "ids-and-values" : "ids";
    this.vocabSize = model.vocabulary?.size ?? 0;
    this.maxLength = model.maxLength;
    this.specialIds = Object.freeze(model.specialIds);
    this.padValue = model.padValue;
  }

  static policyOf(tokenizer: Api.CellTokenizer): Policy {
    if (!(tokenizer instanceof SparseTokenizer))
      invalidArgument(`the tokenizer must be one from loadCellTokenizer, not ${described(tokenizer)}`);
    const [model, isVerbatim] = [tokenizer.#model, tokenizer.#isVerbatim];
    const isSerial = isVerbatim && model.runningSeed !== undefined;
    return { filters: model.obeysFilterPass, keepsEmpty: isVerbatim && !model.vocabulary, isSerial };
  }

  encode(cell: Api.Cell, options?: Api.CellOptions): Api.EncodedCell {
    checkCell(cell);
    const checked = checkOptions(options, CELL_CHECKS);
    return this.#with(cell.genes, (reading) => this.#encode(reading, cell, checked, !this.#isVerbatim));
  }

  encodeTensors<T>(
    cells: readonly Api.Cell[],
    options?: Api.CellTensorOptions<T>,
  ): { input_ids: T; attention_mask: T; values?: T } {
    const { Tensor, ...cellOptions } = checkOptions(options, { ...CELL_CHECKS, Tensor: FUNCTION });
    this.#needVocabulary();
    if (!Array.isArray(cells)) invalidArgument(`the cells must be an array, not ${described(cells)}`);
    const rows = Array.from(cells as Api.Cell[], (cell, index) => {
      try {
        return this.encode(cell, cellOptions);
      } catch (error) {
        throw error instanceof ScitokError ? error.within(`cell ${index + 1}`) : error;
      }
    });
    return toTensors(rows, this, Tensor);
  }

  inspect(cell: Api.Cell, options?: Api.CellOptions): Api.CellInspection {
    checkCell(cell);
    const checked = checkOptions(options, CELL_CHECKS);
    const { vocabulary, medians, rule } = this.#model;
    const symbols = symbolsIn(tableOf(cell.genes))?.values;
    return this.#with(cell.genes, (reading) => {
      const encoded = this.#encode(reading, cell, checked, false);
      const { map, encoder } = reading;
      const [counts, bins] = [encoder.counts(), encoder.bins()];
      const genes = Array.from(encoder.genes(), (index, rank): Api.RankedGene => {
        const [gene = "", symbol] = [map.genes[index], symbols?.[map.columnOfGene[index] ?? 0]];
        const [id, median, bin] = [vocabulary?.get(gene), medians?.get(gene), rule.binCount ? bins[rank] : undefined];
        return { gene, symbol, count: counts[rank] ?? 0, rank, id, median, bin };
      });
      const unknownGenes = Array.from(cell.counts, (count, entry) => ({
        count,
        column: cell.columns?.[entry] ?? entry,
      }))
        .filter(({ count, column }) => count !== 0 && map.geneOfColumn[column] === UNKNOWN)
        .sort((a, b) => b.count - a.count || a.column - b.column)
        .map(({ count, column }) => ({ gene: map.names[column] ?? "", symbol: symbols?.[column], count }));
      return { ...encoded, genes, seen: genes.length - encoded.cut.genes, unknownGenes };
    });
  }

  match(genes: Api.Cell["genes"]): Api.GeneMatch {
    return this.#with(genes, ({ map }) => {
      if (map.doubt) throw map.doubt;
      return { ...map.match };
    });
  }

  decode(ids: ArrayLike<number | bigint>): string[] {
    const tokens = (this.#tokens ??= new Map(Array.from(this.#needVocabulary(), ([token, id]) => [id, token])));
    if (!Array.isArray(ids) && !ArrayBuffer.isView(ids))
      invalidArgument(`the ids must be an array, not ${described(ids)}`);
    return Array.from(
      ids as ArrayLike<number | bigint>,
      (id, index) =>
        tokens.get(typeof id === "bigint" ? Number(id) : id) ??
        invalidArgument(`id ${described(id)} at index ${index} is not in the vocabulary`),
    ).filter((token) => token === "<mask>" || !token.startsWith("<"));
  }

  #needVocabulary(): ReadonlyMap<string, number> {
    if (this.#model.vocabulary) return this.#model.vocabulary;
    throw new ScitokError("unsupported", `${this.name} writes text, and has no ids`, {
      advice: "give that text to its language model's tokenizer",
    });
  }

  /** A file's table is matched once. An array of names may change between calls, so it is matched each time. */
  #with<Result>(genes: Api.Cell["genes"], use: (reading: Reading) => Result): Result {
    const known = this.#readings.get(genes as Api.GeneTable);
    if (known) return use(known);
    const { rule, vocabulary, medians } = this.#model;
    const table = tableOf(genes);
    const map = (this.#isVerbatim ? mapVerbatim : mapGenes)(this.#model, table);
    const ids = map.genes.map((gene) => vocabulary?.get(gene) ?? 0);
    const divisors = map.genes.map((gene) => medians?.get(gene) ?? 1);
    const reading = { map, encoder: new this.#core.CellEncoder(rule, map.geneOfColumn, ids, divisors) };
    if (table === genes) {
      this.#readings.set(table, reading);
      (forgotten ??= new FinalizationRegistry((encoder) => encoder.delete())).register(reading, reading.encoder);
    }
    try {
      return use(reading);
    } finally {
      if (table !== genes) reading.encoder.delete();
    }
  }

  #seed(encoder: CellEncoder, { id, row }: Api.Cell, seed: number | undefined): void {
    const { rule, runningSeed } = this.#model;
    if (rule.ranks && !rule.shufflesTies) return;
    if (!this.#isVerbatim) encoder.seed(seedOf(seed ?? 0, id));
    else if (runningSeed === undefined || !row) encoder.seed(seed ?? runningSeed ?? 0);
  }

  #encode({ map, encoder }: Reading, cell: Api.Cell, options: Api.CellOptions, refuses: boolean): Api.EncodedCell {
    const { opening, closing, padValue, vocabulary } = this.#model;
    const { maxLength = this.maxLength, seed } = options;
    const room = maxLength - opening.length - closing.length;
    if (room < 1) invalidArgument(phrase`${option("maxLength")} is ${maxLength}, which leaves no room for a gene`);
    if (refuses && map.doubt) throw map.doubt;

    this.#seed(encoder, cell, seed);
    const columns = cell.columns ?? map.geneOfColumn.map((_, column) => column);
    const tally = encoder.encode(columns, cell.counts, Math.min(room, 2 ** 31));
    checkValues(cell, map.names, tally, refuses ? this.#model : undefined);

    const counts = encoder.counts();
    const seen = Math.min(counts.length, room);
    let cutCounts = 0;
    for (let rank = seen; rank < counts.length; rank++) cutCounts += counts[rank] as number;
    const encoded: Api.EncodedCell = {
      ids: new Int32Array(vocabulary ? opening.length + seen + closing.length : 0),
      all: { genes: counts.length + tally.unknownGenes, counts: tally.total },
      unknown: { genes: tally.unknownGenes, counts: tally.unknownTotal },
      cut: { genes: counts.length - seen, counts: cutCounts },
    };
    if (!vocabulary) {
      encoded.text = Array.from(encoder.genes().subarray(0, seen), (gene) => map.genes[gene]).join(" ");
      return encoded;
    }
    encoded.ids.set(opening);
    encoded.ids.set(encoder.ids().subarray(0, seen), opening.length);
    encoded.ids.set(closing, opening.length + seen);
    if (padValue !== undefined) {
      encoded.values = new Float32Array(encoded.ids.length).fill(padValue);
      encoded.values.set(encoder.bins().subarray(0, seen), opening.length);
    }
    return encoded;
  }
}
