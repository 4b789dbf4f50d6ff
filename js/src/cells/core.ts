// The other side of cpp/bindings/cells. cpp/cells/cell_encoder.h says what each part means.
import glue from "../../engine/scitok-cells.js";
import type { NumberArray } from "../base/types.js";
import { MODULE_GZIP_BASE64 } from "../engine/inline-module-cells.js";
import { compileInline, instantiate } from "../engine/modules.js";

export const UNKNOWN = -1;
export const NOT_A_GENE = -2;

export interface CellRule {
  ranks: boolean;
  shufflesTies: boolean;
  keepsZeros: boolean;
  binCount: number;
}

export interface CellTally {
  total: number;
  unknownTotal: number;
  unknownGenes: number;
  firstBroken: number;
  firstNegative: number;
  firstFraction: number;
}

/** The arrays are views of the module's memory, good until the next call of `encode`. */
export interface CellEncoder {
  seed(value: number): void;
  encode(columns: NumberArray, counts: NumberArray, room: number): CellTally;
  ids(): Int32Array;
  genes(): Int32Array;
  counts(): Float64Array;
  bins(): Int32Array;
  delete(): void;
}

export interface CellCore {
  CellEncoder: new (
    rule: CellRule,
    geneOfColumn: NumberArray,
    idOfGene: NumberArray,
    medianOfGene: NumberArray,
  ) => CellEncoder;
}

let started: Promise<unknown> | undefined;

export const startCore = (): Promise<CellCore> =>
  (started ??= compileInline(MODULE_GZIP_BASE64).then(
    async (module) => (await instantiate(glue, module)).bindings,
  )) as Promise<CellCore>;
