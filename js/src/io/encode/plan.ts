// What a stream will give, settled before anything is read.
import { invalidArgument } from "../../base/checks.js";
import { option, phrase } from "../../base/phrase.js";
import { quoted } from "../../base/wording.js";
import { familySize } from "./cutter.js";
import { Holdout } from "./holdout.js";
import { recordedOptions } from "./options.js";
import type { Padding } from "./rows.js";
import type { EncodeRecordsOptions, Schema, Summary } from "./types.js";

/** What makes the rows. The members that `Schema` has mean the same. */
export interface RowModel
  extends
    Pick<Schema, "kind" | "vocabSize" | "maxLength" | "specialIds" | "noun">,
    Partial<Pick<Schema, "idLimit" | "content" | "arrays" | "textFields" | "numberFields">> {
  /** What `values` is padded with. Default 0. */
  padValue?: number | undefined;
  padsLeft?: boolean | undefined;
}

export interface Plan {
  options: EncodeRecordsOptions;
  schema: Schema;
  /** It is filled in as the stream goes. */
  summary: Summary;
  /** How many inputs in a row are kept or skipped together. */
  familySize: number;
  padding: Padding | undefined;
  holdout: Holdout | undefined;
}

/** These are taken whatever the options, so that a key means the same in every file of ours. */
const OWN_KEYS =
  "id start end input_ids token_type_ids attention_mask offset_mapping ref_ids alt_ids ref_changed alt_changed";
const CONTENT_KEYS = { ids: [], alleles: ["allele", "changed"], text: ["text"] };

function checkFieldNames({ head, arrays, content, textFields, numberFields }: Schema): void {
  const values = arrays.filter((name) => name === "values");
  const taken: string[] = [...OWN_KEYS.split(" "), ...head, ...CONTENT_KEYS[content], ...values];
  const own = [...textFields, ...numberFields].find((name) => taken.includes(name));
  if (own === undefined) return;
  const advice = `write it in another letter case, such as ${quoted(own.toUpperCase())}, or rename the column`;
  invalidArgument(`the column ${quoted(own)} would collide with a key of the output`, advice);
}

function paddingOf({ content, specialIds, padValue = 0, padsLeft = false }: RowModel, width: number): Padding {
  const pad = option("pad");
  if (content === "text") invalidArgument(phrase`${pad} is for ids, and this model takes text`);
  if (width === Infinity)
    invalidArgument(phrase`${pad} needs the length of a row`, phrase`pass ${option("maxLength")}`);
  if (specialIds.pad === undefined) invalidArgument(phrase`${pad} cannot be used, as this model has no pad token`);
  return { width, id: specialIds.pad, value: padValue, isLeft: padsLeft };
}

/** The names whose value is truthy. */
const namesOf = <Name extends string>(choices: Record<Name, unknown>): Name[] =>
  (Object.keys(choices) as Name[]).filter((name) => choices[name]);

/** `longest` is the most tokens that a row can have if `maxLength` is not given. */
export function planOf(model: RowModel, options: EncodeRecordsOptions, longest: number): Plan {
  const { kind, vocabSize, maxLength, specialIds, noun, content = "ids", arrays = [] } = model;
  const { idLimit = vocabSize, textFields = [], numberFields = [] } = model;
  const { pad, offsets, windows, windowBases, bothStrands } = options;
  const padding = pad ? paddingOf(model, options.maxLength ?? longest) : undefined;
  const holdout = options.holdout && new Holdout(options, kind);
  const isStretch = windows || windowBases || content === "alleles";
  const schema: Schema = {
    ...{ kind, idLimit, vocabSize, maxLength, specialIds, noun, content, textFields, numberFields },
    arrays: [...arrays, ...namesOf({ attentionMask: pad, offsets })],
    head: namesOf({ start: isStretch, end: isStretch, strand: bothStrands, split: holdout }),
    width: padding?.width,
    options: recordedOptions(options),
  };
  checkFieldNames(schema);
  const summary: Summary = {
    ...{ records: 0, rows: 0, tokens: 0, characters: 0, lost: 0, skipped: 0 },
    ...{ empty: { count: 0 }, notices: [], notes: [] },
    ...(holdout && { splits: Object.fromEntries(holdout.splits.map((split) => [split, 0])) }),
  };
  return { options, schema, summary, familySize: familySize(options), padding, holdout };
}
