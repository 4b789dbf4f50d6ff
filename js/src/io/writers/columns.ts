// What the formats share: the names of the columns, the type of the ids, and the record of the model.
import { type Checks, checkOptions, invalidArgument, oneOf } from "../../base/checks.js";
import { option, type Phrase, phrase } from "../../base/phrase.js";
import { grouped, tagOf } from "../../base/wording.js";
import type { Schema, TokenArrays } from "../encode/types.js";

/** As transformers and scGPT call them. */
export const COLUMNS = {
  ids: "input_ids",
  values: "values",
  tokenTypeIds: "token_type_ids",
  attentionMask: "attention_mask",
  offsets: "offset_mapping",
} as const satisfies Record<keyof TokenArrays, string>;

/** A column with a list for each line. The line of a variant has two rows, and `row` tells them apart. */
export interface ListColumn {
  name: string;
  source: keyof TokenArrays | "changed";
  row: number;
}

export function listColumnsOf({ content, arrays }: Schema): ListColumn[] {
  if (content === "text") return [];
  if (content === "ids")
    return (["ids", ...arrays] as const).map((source) => ({ name: COLUMNS[source], source, row: 0 }));
  return (["ids", "changed", ...arrays] as const).flatMap((source) => {
    const name = source === "ids" || source === "changed" ? source : COLUMNS[source];
    return ["ref", "alt"].map((allele, row) => ({ name: `${allele}_${name}`, source, row }));
  });
}

export interface DatasetFileOptions {
  /** The type of the ids. Default "int32". */
  dtype?: "uint8" | "uint16" | "int32" | undefined;
  /** What the file should say of the model, which a tokenizer does not know: its name and its load options. */
  model?: { name: string; options?: Readonly<Record<string, unknown>> | undefined } | undefined;
}

const CHECKS: Checks<DatasetFileOptions> = {
  dtype: oneOf("uint8", "uint16", "int32"),
  model: ["{ name, options }", (value) => tagOf(value) === "Object"],
};

const ID_LIMITS = { uint8: 2 ** 8, uint16: 2 ** 16, int32: 2 ** 31 };

export interface DatasetFile {
  dtype: keyof typeof ID_LIMITS;
  /** Throws unless each id fits the type. */
  checkIds: (ids: Int32Array) => void;
  /** JSON that says how the rows were made. */
  description: string;
}

export function datasetFileFor(schema: Schema, options: DatasetFileOptions | undefined): DatasetFile {
  const { dtype = "int32", model } = checkOptions(options, CHECKS);
  const { kind, idLimit, vocabSize, specialIds, maxLength } = schema;
  const limit = ID_LIMITS[dtype];
  const wider = (): Phrase => phrase`pass ${option("dtype", idLimit > ID_LIMITS.uint16 ? "int32" : "uint16")}`;
  // Evo 2 has 512 ids, of which a text reaches the first 256.
  if (idLimit > 2 * limit)
    invalidArgument(`the model's ids go up to ${grouped(idLimit - 1)}, which does not fit ${dtype}`, wider());
  const description = {
    ...{ format: "scitok-rows-1", model: model?.name, loadOptions: model?.options, options: schema.options },
    ...{ kind, vocabSize, maxLength, specialIds, dtype },
  };
  return {
    dtype,
    description: JSON.stringify(description),
    checkIds(ids) {
      const misfit = idLimit > limit ? ids.find((id) => id >= limit) : undefined;
      if (misfit !== undefined) invalidArgument(`the id ${grouped(misfit)} does not fit ${dtype}`, wider());
    },
  };
}
