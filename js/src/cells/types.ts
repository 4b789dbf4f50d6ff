import type { NumberArray, SpecialIds } from "../base/types.js";
import type { FileSource } from "../io/types.js";
import type { LoadOptions } from "../loading/types.js";

export type CellModelName = "geneformer-v1" | "geneformer-v2" | "scgpt" | "cell2sentence";

/** An `.h5ad` or 10x `.h5` file, a table, or the three files of a 10x folder: its path, or the files with their names. */
export type CellSource = FileSource | readonly (Blob & { name: string })[] | Readonly<Record<string, FileSource>>;

export interface CellFileOptions {
  /** In an `.h5ad` file, the matrix to read in place of `X`: a key of `layers`, or `"raw"`. */
  layer?: string | undefined;
  /** Columns of `obs`, or of a table, to give in `fields` as text. */
  keep?: readonly string[] | undefined;
  /** Those to give as numbers. */
  label?: readonly string[] | undefined;
  /** In a table, whether each cell is a row or a column. By default it is told from the names. */
  samples?: "rows" | "columns" | undefined;
}

/** What a file says of its matrix's columns. The cells of a file share it, and it must not change. */
export interface GeneTable {
  count: number;
  /** Each column of text in the file's table of genes, such as ids, symbols or types, with its index first. */
  names: readonly { header: string; values: readonly string[] }[];
  /** The values of `layer` that would give the file's other matrices. */
  layers?: readonly string[];
}

/** The counts of one cell. A gene that is not listed has a count of 0. */
export interface Cell {
  /** Its barcode. */
  id?: string;
  /** Its place in its file, from 0. */
  row?: number;
  /** A file's table, or ids or symbols. */
  genes: GeneTable | readonly string[];
  /** For each count, the index of its gene in `genes`. Without it, there is a count for each gene. */
  columns?: NumberArray;
  counts: NumberArray;
  fields?: Record<string, string | number | null>;
  /** The file has `obs/filter_pass`, and it is not 1 for this cell. Geneformer leaves such cells out. */
  failsFilter?: boolean;
}

/** Its arrays are views that it shares with its neighbours: `slice()` those of a cell that you keep alone. */
export interface FileCell extends Cell {
  id: string;
  row: number;
  genes: GeneTable;
  columns: Int32Array;
}

export interface CellFile {
  /** What messages call it. */
  name: string;
  count: number;
  genes: GeneTable;
  /** Whether a range of cells is read without going through the others. */
  isSeekable: boolean;
  /** The cells from `first` up to `end`; by default, all. */
  read(first?: number, end?: number): AsyncIterable<FileCell>;
  close(): void;
}

export type CellLoadOptions = Pick<
  LoadOptions,
  "from" | "verbatim" | "subfolder" | "revision" | "token" | "hubUrl" | "cache" | "offline" | "signal" | "onProgress"
>;

export interface CellOptions {
  /** The most tokens, special ones included, or the most names. Defaults to the model's limit. */
  maxLength?: number | undefined;
  /** With the cell's id, it fixes every draw. Default 0. */
  seed?: number | undefined;
}

export interface EncodedCell {
  /** Empty for Cell2Sentence. */
  ids: Int32Array;
  /** scGPT: the bin of each id. */
  values?: Float32Array;
  /** Cell2Sentence: the names, with spaces between them. */
  text?: string;
  /** How many genes the cell has, and the sum of their counts. */
  all: GeneTally;
  /** Of those, the ones that the model does not know, and the ones past its limit. */
  unknown: GeneTally;
  cut: GeneTally;
}

export interface GeneTally {
  genes: number;
  counts: number;
}

export interface CellGene {
  /** As the model's dictionary writes it, or as the file does if the model does not know it. */
  gene: string;
  /** If the file has symbols. */
  symbol: string | undefined;
  count: number;
}

export interface RankedGene extends CellGene {
  /** Its place in the model's order, from 0. */
  rank: number;
  id: number | undefined;
  /** Geneformer: what its count is divided by. */
  median: number | undefined;
  /** scGPT */
  bin: number | undefined;
}

export interface CellInspection extends EncodedCell {
  /** All that the model knows, in its order. It sees the first `seen` of them. */
  genes: RankedGene[];
  seen: number;
  /** The others, the highest count first. */
  unknownGenes: CellGene[];
}

/** How a model reads a file's genes. */
export interface GeneMatch {
  /** The header of the column of names that it uses. */
  header: string;
  known: number;
  unknown: number;
  /** Antibodies, guides, peaks and the like, which are left out. */
  notGenes: number;
  /** Columns that are added to another of the same gene. */
  merged: number;
}

type TensorData = { int64: BigInt64Array; float32: Float32Array };
export type PlainCellTensor = { type: keyof TensorData; data: TensorData[keyof TensorData]; dims: number[] };

export interface CellTensorOptions<T> extends CellOptions {
  /** The `Tensor` of onnxruntime or transformers.js. */
  Tensor?: (new (type: never, data: never, dims: number[]) => T) | undefined;
}

export interface CellTokenizer {
  readonly name: CellModelName;
  /** What `encode` gives besides its tallies. */
  readonly output: "ids" | "ids-and-values" | "text";
  readonly vocabSize: number;
  /** In tokens, or `Infinity`. */
  readonly maxLength: number;
  readonly specialIds: SpecialIds;
  /** scGPT: the value of `<cls>` and of padding. */
  readonly padValue: number | undefined;

  encode(cell: Cell, options?: CellOptions): EncodedCell;
  /** Padded on the right to the longest cell. `values` is scGPT's. */
  encodeTensors<T = PlainCellTensor>(
    cells: readonly Cell[],
    options?: CellTensorOptions<T>,
  ): { input_ids: T; attention_mask: T; values?: T };
  /** The ids, with each one's gene, count and rank. It refuses no values: it is how one looks. */
  inspect(cell: Cell, options?: CellOptions): CellInspection;
  /** Which names it would use, and how many it knows. It throws as `encode` would for these genes. */
  match(genes: Cell["genes"]): GeneMatch;
  /** The genes of these ids, without special tokens. */
  decode(ids: NumberArray | readonly bigint[] | BigInt64Array): string[];
}

export interface CellPreset {
  name: CellModelName;
  title: string;
  description: string;
  /** The files that `from` must hold. */
  files: string[];
}
