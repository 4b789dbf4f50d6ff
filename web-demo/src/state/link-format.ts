// The fragment of a shared link, as docs/page.md describes it. People keep these links, so version 1 must always open.
import { COLOURINGS, type Tab, TAB_NAMES } from "../catalog/tabs.js";
import { type Choice, hub, HUB_ID, offerFor, parametersOf, preset } from "../catalog/tokenizers.js";
import { MAX_TOKENIZERS } from "../limits.js";
import { shortened } from "../wording.js";
import type { Workspace } from "./workspace.js";

const VERSION = "1";

export interface Shared extends Pick<Workspace, "text" | "record" | "choices" | "colouring" | "clean" | "isTpm"> {
  tab: Tab;
}

function writeChoice({ source, options }: Choice): string {
  return [source, ...Object.entries(options).map(([name, value]) => `${name}:${value}`)].join(",");
}

export function writeFragment({ tab, choices, colouring, clean, isTpm, record, text }: Shared): string {
  const fields = new URLSearchParams({ v: VERSION, kind: tab });
  for (const choice of choices) fields.append("tokenizer", writeChoice(choice));
  fields.set("colour", colouring);
  if (clean) fields.set("clean", "1");
  if (isTpm) fields.set("unit", "tpm");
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
  const [source = "", ...settings] = field.split(",");
  const pairs = settings
    .map((setting) => setting.split(":"))
    .map(([name = "", value]) => [name, Number(value)] as const);
  const isHub = HUB_ID.test(source) || offerFor(hub(source)) !== undefined;
  const choice = isHub ? hub(source) : preset(source, Object.fromEntries(pairs));
  const isSettable = ([name, value]: readonly [string, number]): boolean =>
    parametersOf(choice).some((parameter) => parameter.name === name && parameter.values.includes(value));
  // The size of an option decides how long a list `parametersOf` makes.
  const isValid =
    (isHub || offerFor(choice)) && pairs.every((pair) => Math.abs(pair[1]) <= 256) && pairs.every(isSettable);
  return isValid ? choice : refuse("tokenizer", field);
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
  return {
    tab: oneOf(TAB_NAMES, "kind of input", fields.get("kind")),
    choices: choices.map(readChoice),
    colouring: oneOf(COLOURINGS, "colouring", fields.get("colour") ?? "token"),
    clean: oneOf(["0", "1"], "value of clean", fields.get("clean") ?? "0") === "1",
    isTpm: oneOf(["", "tpm"], "unit", fields.get("unit") ?? "") === "tpm",
    record: /^[1-9]\d*$/.test(record) ? Number(record) - 1 : refuse("record number", record),
    text,
  };
}
