// A tokenizer with the user's choices applied. Every view and every download gets its ids here, from the stream that
// the command runs on.
import type { NoticeFix, Tokenizer } from "scitok";
import { encodeRecords, type InputRecord } from "scitok/io";
import { inCase } from "../base/edit.js";
import { explain, type Failure } from "../base/failure.js";
import { MAX_INPUT_LENGTH } from "../base/limits.js";
import { isSequence, tabFor } from "../catalog/tabs.js";
import type { Choice } from "../catalog/tokenizers.js";
import { checkSamples, contentsOf } from "./contents.js";
import { tokenizerFor } from "./models.js";
import type { Entry, Finding, Lane, Query } from "./types.js";

/** Few enough to leave the worker free for a key. */
const LETTERS_BETWEEN_PAUSES = 100_000;

export interface Encoder {
  /** Its place among the choices. */
  slot: number;
  choice: Choice;
  tokenizer: Tokenizer;
  verbatim: boolean;
  /** Those of the fixes that it takes. */
  options: NoticeFix;
  /** Whether it gets the records in upper case, as the command gives it those of a FASTA file. */
  foldsCase: boolean;
  /** Why it takes none of the samples, such as that their genes are not its own. */
  objection: Failure | undefined;
}

/** Leaves out the models that have yet to be loaded. */
export async function encodersFor({ source, choices, fixes }: Query): Promise<Encoder[]> {
  const { verbatim } = source;
  const { hasTitles = false, unit = "log" } = await contentsOf(source);
  const encoders = choices.map(async (choice, slot): Promise<Encoder[]> => {
    const tokenizer = await tokenizerFor(choice, verbatim);
    if (!tokenizer) return [];
    const { kind, maxLength, caseMatters, expects } = tokenizer;
    const options: NoticeFix = {
      ...(fixes.clean && isSequence(tabFor(kind)) && { clean: true }),
      ...(fixes.truncation && maxLength < Infinity && { truncation: true }),
      ...(unit !== "log" && kind === "expression" && { unit: "tpm" }),
    };
    const foldsCase = hasTitles && !caseMatters && !verbatim;
    const objection = verbatim ? undefined : await checkSamples(source, expects);
    return [{ slot, choice, tokenizer, verbatim, options, foldsCase, objection }];
  });
  return (await Promise.all(encoders)).flat();
}

/** For a question about the whole input, such as whether it fits. */
export const uncut = (query: Query): Query => ({ ...query, fixes: { ...query.fixes, truncation: false } });

export interface Encoded {
  ids: Int32Array;
  offsets?: Uint32Array | undefined;
  notices: Finding[];
  /** Why there are no ids. It is the only notice then. */
  refusal: Finding | undefined;
}

interface Settings {
  offsets?: boolean;
  /** Awaited after each entry that has gone in, with their share of all. */
  pause?: (share: number) => Promise<void>;
  /** Called at the end if the library read capitals as bases, for a model that knows those in lower case. */
  onLowered?: () => void;
}

/** A row for each entry, refused or not. */
export async function* encodeEntries(
  { tokenizer, verbatim, options, foldsCase, objection }: Encoder,
  entries: Entry[],
  { offsets, pause, onLowered }: Settings,
): AsyncIterable<Encoded & { index: number }> {
  async function* records(): AsyncIterable<InputRecord> {
    for (const [index, { input }] of entries.entries()) {
      const id = String(index);
      yield typeof input === "string"
        ? { id, sequence: foldsCase ? inCase(input, "upper") : input }
        : { id, values: input };
      await pause?.(index / entries.length);
    }
  }
  const { truncation, ...fixes } = options;
  const maxLength = truncation && tokenizer.maxLength;
  const batchLetters = pause ? LETTERS_BETWEEN_PAUSES : MAX_INPUT_LENGTH;
  const settings = { ...fixes, maxLength, offsets, batchLetters, keepRefused: true };
  const rows = encodeRecords(tokenizer, records(), settings);
  const ofAll = objection && { code: "other-genes", start: 0, end: 0, problem: explain(objection) };
  for await (const { id, notices, ...row } of rows) {
    const refusal =
      ofAll ?? notices.find(({ code, verdict }) => code === "refused" || (!verbatim && verdict !== "accept"));
    yield { ...row, index: Number(id), notices: refusal ? [refusal] : notices, refusal };
  }
  if (rows.summary.notes.some(({ code }) => code === "lower-cased")) onLowered?.();
}

export async function encodeEntry(
  encoder: Encoder,
  entry: Entry,
  offsets = false,
): Promise<Encoded & Pick<Lane, "letterCase">> {
  let letterCase: Lane["letterCase"] = encoder.foldsCase && /[a-z]/.test(entry.input as string) ? "upper" : undefined;
  const rows: Encoded[] = [];
  for await (const row of encodeEntries(encoder, [entry], { offsets, onLowered: () => (letterCase = "lower") }))
    rows.push(row);
  return { ...(rows[0] as Encoded), letterCase };
}
