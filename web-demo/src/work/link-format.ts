// The fragment of a shared link, as docs/page.md describes it. People keep these links, so version 1 must always open.
import { MAX_TOKENIZERS } from "../base/limits.js";
import { shortened } from "../base/wording.js";
import { COLOURINGS, isSequence, type Tab, TAB_NAMES, type View, VIEWS } from "../catalog/tabs.js";
import { type Choice, hub, HUB_ID, isValidChoice, offerFor, preset } from "../catalog/tokenizers.js";
import { holdsRecords } from "./pasted.js";
import { removeSpacing } from "./spacing.js";
import { UNITS, type Work } from "./work.js";

const VERSION = "1";

type Input = "text" | "record" | "fixes" | "verbatim" | "variant" | "alleleLength" | "pinned";
export type Shared = Pick<Work, Input | "choices" | "colouring"> & { tab: Tab; view: View };

const hasSpacing = (tab: Tab, text: string): boolean =>
  isSequence(tab) && !holdsRecords(tab, text) && removeSpacing(text).spacing !== undefined;

const usualView = ({ variant, pinned }: Pick<Work, "variant" | "pinned">): View =>
  variant !== "" || pinned !== undefined ? "change" : "tokens";

/** Links from before the field `verbatim` gave a model any number of expression values. */
const isUsuallyVerbatim = (tab: Tab, keepsSpacing: boolean): boolean => keepsSpacing || tab === "expression";

function writeChoice({ source, options }: Choice): string {
  return [source, ...Object.entries(options).map(([name, value]) => `${name}:${value}`)].join(",");
}

export function writeFragment(shared: Shared): string {
  const { tab, choices, colouring, fixes, verbatim, view, variant, alleleLength, pinned, record, text } = shared;
  const fields = new URLSearchParams({ v: VERSION, kind: tab });
  for (const choice of choices) fields.append("tokenizer", writeChoice(choice));
  fields.set("colour", colouring);
  if (fixes.clean) fields.set("clean", "1");
  if (fixes.unit && fixes.unit !== "log") fields.set("unit", fixes.unit);
  if (fixes.truncation) fields.set("truncate", "1");
  if (hasSpacing(tab, text)) fields.set("spacing", verbatim ? "keep" : "skip");
  else if (verbatim !== isUsuallyVerbatim(tab, false)) fields.set("verbatim", verbatim ? "1" : "0");
  if (view !== usualView(shared)) fields.set("view", view);
  if (variant !== "") fields.set("variant", variant);
  if (alleleLength !== undefined) fields.set("alleles", String(alleleLength));
  if (pinned !== undefined) fields.set("pinned", pinned);
  if (record > 0) fields.set("record", String(record + 1));
  // Mail and chat programs cut long links, and a cut sequence would look like a whole one.
  fields.set("length", String(text.length));
  fields.set("text", text);
  return fields.toString();
}

function refuse(what: string, value: string | null): never {
  throw new Error(
    value === null ? `it has no ${what}` : `“${shortened(value, 60)}” is not a ${what} that this page knows`,
  );
}

function readChoice(field: string): Choice {
  const [source = "", ...options] = field.split(",");
  const pairs = options.map((option) => option.split(":")).map(([name = "", value]) => [name, Number(value)] as const);
  const isHub = HUB_ID.test(source) || offerFor(hub(source)) !== undefined;
  const choice = isHub ? hub(source) : preset(source, Object.fromEntries(pairs));
  return isValidChoice(choice) && !(isHub && pairs.length > 0) ? choice : refuse("tokenizer", field);
}

function oneOf<Name extends string>(names: readonly Name[], what: string, value: string | null): Name {
  return names.find((name) => name === value) ?? refuse(what, value);
}

function countFrom(what: string, value: string | null): number | undefined {
  if (value === null) return undefined;
  return /^[1-9]\d*$/.test(value) ? Number(value) : refuse(what, value);
}

/** Throws the reason why a fragment cannot be read. */
export function readFragment(fragment: string): Shared {
  const fields = new URLSearchParams(fragment);
  oneOf([VERSION], "version", fields.get("v"));
  const text = fields.get("text");
  const length = fields.get("length");
  if (text === null || (length !== null && Number(length) !== text.length))
    throw new Error("it was cut short or changed on its way; ask for the whole link");
  const choices = fields.getAll("tokenizer");
  if (choices.length > MAX_TOKENIZERS) throw new Error(`it names more than ${MAX_TOKENIZERS} tokenizers`);
  const tab = oneOf(TAB_NAMES, "kind of input", fields.get("kind"));
  const isOn = (name: string): boolean => oneOf(["0", "1"], `value of ${name}`, fields.get(name) ?? "0") === "1";
  // The first release had no such field, and gave its models the text as typed.
  const spacing = fields.get("spacing") ?? (hasSpacing(tab, text) && !isOn("clean") ? "keep" : "skip");
  const keepsSpacing = oneOf(["keep", "skip"], "value of spacing", spacing) === "keep";
  const unit = oneOf(UNITS, "unit", fields.get("unit") ?? "log");
  const change = { variant: fields.get("variant") ?? "", pinned: fields.get("pinned") ?? undefined };
  return {
    ...change,
    tab,
    view: oneOf(VIEWS, "view", fields.get("view") ?? usualView(change)),
    choices: choices.map(readChoice),
    colouring: oneOf(COLOURINGS, "colouring", fields.get("colour") ?? "token"),
    fixes: {
      ...(isOn("clean") && { clean: true }),
      ...(tab === "expression" && { unit }),
      ...(isOn("truncate") && { truncation: true }),
    },
    verbatim: fields.has("verbatim") ? isOn("verbatim") : isUsuallyVerbatim(tab, keepsSpacing),
    alleleLength: countFrom("length of alleles", fields.get("alleles")),
    record: (countFrom("record number", fields.get("record")) ?? 1) - 1,
    text,
  };
}
