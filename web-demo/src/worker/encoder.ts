// A tokenizer with the user's choices applied, so that every view and every download has the same ids.
import type { Inspection, NoticeFix, Tokenizer } from "scitok";
import { findTags, kindOf, otherKind } from "scitok/io";
import { inCase } from "../base/edit.js";
import { explain, type Failure, failureOf } from "../base/failure.js";
import { placeOf } from "../base/wording.js";
import { isSequence, KIND_NOUNS, tabFor } from "../catalog/tabs.js";
import type { Choice } from "../catalog/tokenizers.js";
import { checkSamples, contentsOf } from "./contents.js";
import { tokenizerFor } from "./models.js";
import type { Finding, Input, Lane, Query } from "./types.js";

export interface Encoder {
  /** Its place among the choices. */
  slot: number;
  choice: Choice;
  tokenizer: Tokenizer;
  verbatim: boolean;
  /** Those of the fixes that it takes. */
  options: NoticeFix;
  /** The case that it is given an input in, as the command gives it a file's records. */
  caseFor: (input: Input) => Lane["letterCase"];
  /** Why it takes none of the samples, such as that their genes are not its own. */
  objection: Failure | undefined;
}

/** Leaves out the models that have yet to be loaded. */
export async function encodersFor({ source, choices, fixes }: Query): Promise<Encoder[]> {
  const { verbatim } = source;
  const { foldsCase, unit = "log" } = await contentsOf(source);
  const encoders = choices.map(async (choice, slot): Promise<Encoder[]> => {
    const tokenizer = await tokenizerFor(choice, verbatim);
    if (!tokenizer) return [];
    const { kind, maxLength, caseMatters, expects } = tokenizer;
    const options: NoticeFix = {
      ...(fixes.clean && isSequence(tabFor(kind)) && { clean: true }),
      ...(fixes.truncation && maxLength < Infinity && { truncation: true }),
      ...(unit !== "log" && kind === "expression" && { unit: "tpm" }),
    };
    function caseFor(input: Input): Lane["letterCase"] {
      if (verbatim || typeof input !== "string") return undefined;
      if (!caseMatters) return foldsCase && /[a-z]/.test(input) ? "upper" : undefined;
      return kind === "dna" && tabFor(kindOf(input) ?? "text") === "dna" && /[A-Z]/.test(input) ? "lower" : undefined;
    }
    const objection = verbatim ? undefined : await checkSamples(source, expects);
    return [{ slot, choice, tokenizer, verbatim, options, caseFor, objection }];
  });
  return (await Promise.all(encoders)).flat();
}

export const prepared = <Given extends Input>({ caseFor }: Encoder, input: Given): Given =>
  typeof input === "string" ? (inCase(input, caseFor(input)) as Given) : input;

/** For a question about the whole input, such as whether it fits. */
export const uncut = (query: Query): Query => ({ ...query, fixes: { ...query.fixes, truncation: false } });

export type Outcome =
  | (Pick<Inspection, "ids" | "offsets"> & { notices: Finding[]; regions: Lane["regions"] })
  | { refusals: Finding[]; isDoubt: boolean };

function refusalOf(failure: Failure, input: Input): Finding {
  const { offset = 0, fix } = failure;
  const { start = offset, end = failure.offset === undefined ? input.length : offset + 1 } = failure.notice ?? {};
  return { code: "refused", verdict: "refuse", start, end, problem: explain(failure), ...(fix && { fix }) };
}

/** Why an input is not for this model, however it is written. */
export function doubtAbout({ tokenizer, verbatim, objection }: Encoder, input: Input): Finding | undefined {
  if (objection) return refusalOf(objection, input);
  const { kind, caseMatters } = tokenizer;
  const other = typeof input === "string" && !verbatim && !(caseMatters && kind === "dna") && otherKind(input, kind);
  if (!other) return undefined;
  const problem = `the input looks like ${KIND_NOUNS[other]}, and this model reads ${KIND_NOUNS[kind]}`;
  return { code: "wrong-kind", verdict: "refuse", start: 0, end: input.length, problem };
}

/** Reads an input as it is meant, or gives the library's reasons for refusing it. */
export function inspectInput(encoder: Encoder, input: Input): Outcome {
  const { tokenizer, options, verbatim } = encoder;
  const doubt = doubtAbout(encoder, input);
  if (doubt) return { refusals: [doubt], isDoubt: true };
  const text = typeof input === "string" ? input : "";
  const { regions = [], faults = [] } = tokenizer.kind === "text" ? findTags(text, tokenizer) : {};
  const tags = faults.map(({ start, end, message }) => ({
    code: "tags",
    start,
    end,
    problem: `${placeOf({ start, end })}: ${message}`,
  }));
  try {
    const { ids, offsets, notices } = tokenizer.inspect(prepared(encoder, input), { ...options, asMeant: true });
    const refusals = verbatim ? [] : notices.filter(({ verdict }) => verdict !== "accept");
    return refusals.length > 0
      ? { refusals, isDoubt: true }
      : { ids, offsets, notices: [...tags, ...notices], regions };
  } catch (error) {
    const refusal = refusalOf(failureOf(error), input);
    const tag = tags.find(({ start }) => start === refusal.start);
    return { refusals: [{ ...refusal, end: tag?.end ?? refusal.end }], isDoubt: false };
  }
}
