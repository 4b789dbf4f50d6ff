// The fragment of a shared link, as docs/page.md describes it. People keep these links, so version 1 must always open.
import { COLOURINGS, isSequence, type Tab, TAB_NAMES } from "../catalog/tabs.js";
import { type Choice, hub, HUB_ID, isValidChoice, offerFor, preset } from "../catalog/tokenizers.js";
import { holdsRecords } from "./pasted.js";
import { removeSpacing } from "./spacing.js";
import { MAX_TOKENIZERS } from "../base/limits.js";
import { shortened } from "../base/wording.js";
import type { Work } from "./work.js";

const VERSION = "1";

type SharedField = "text" | "record" | "choices" | "colouring" | "fixes" | "keepsSpacing" | "variant" | "pinned";
export type Shared = Pick<Work, SharedField> & { tab: Tab };

const hasSpacing = (tab: Tab, text: string): boolean =>
  isSequence(tab) && !holdsRecords(tab, text) && removeSpacing(text).spacing !== undefined;

function writeChoice({ source, options }: Choice): string {
  return [source, ...Object.entries(options).map(([name, value]) => `${name}:${value}`)].join(",");
}

export function writeFragment(shared: Shared): string {
  const { tab, choices, colouring, fixes, keepsSpacing, variant, pinned, record, text } = shared;
  const fields = new URLSearchParams({ v: VERSION, kind: tab });
  for (const choice of choices) fields.append("tokenizer", writeChoice(choice));
  fields.set("colour", colouring);
  if (fixes.clean) fields.set("clean", "1");
  if (fixes.unit) fields.set("unit", fixes.unit);
  if (fixes.truncation) fields.set("truncate", "1");
  if (hasSpacing(tab, text)) fields.set("spacing", keepsSpacing ? "keep" : "skip");
  if (variant !== "") fields.set("variant", variant);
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
  const record = fields.get("record") ?? "1";
  const tab = oneOf(TAB_NAMES, "kind of input", fields.get("kind"));
  const isOn = (name: string): boolean => oneOf(["0", "1"], `value of ${name}`, fields.get(name) ?? "0") === "1";
  // The first release had no such field, and gave its models the text as typed.
  const spacing = fields.get("spacing") ?? (hasSpacing(tab, text) && !isOn("clean") ? "keep" : "skip");
  return {
    tab,
    choices: choices.map(readChoice),
    colouring: oneOf(COLOURINGS, "colouring", fields.get("colour") ?? "token"),
    fixes: {
      ...(isOn("clean") && { clean: true }),
      ...(oneOf(["", "tpm"], "unit", fields.get("unit") ?? "") === "tpm" && { unit: "tpm" }),
      ...(isOn("truncate") && { truncation: true }),
    },
    keepsSpacing: oneOf(["keep", "skip"], "value of spacing", spacing) === "keep",
    variant: fields.get("variant") ?? "",
    pinned: fields.get("pinned") ?? undefined,
    record: /^[1-9]\d*$/.test(record) ? Number(record) - 1 : refuse("record number", record),
    text,
  };
}
