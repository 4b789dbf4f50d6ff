import { parseArgs } from "node:util";
import { type Flag, type FlagName, FLAGS, type Flags } from "./flags.js";
import { messageOf, nearest, quoted, wrongUsage } from "./terminal.js";

export interface Arguments {
  flags: Flags;
  operands: string[];
  /** For each --model: the --set before the first of them, and those between it and the next. */
  models: Pick<Flags, "model" | "set">[];
}

export interface Command {
  summary: string;
  usage: string;
  flags: readonly FlagName[];
  /** What a flag means to this command, where that is not what it means to others. */
  help?: Partial<Record<FlagName, string>>;
  /** Lines for the end of its help. */
  details: readonly string[];
  run(parsed: Arguments): Promise<void>;
}

function numberOf(name: string, { type }: Flag, text: string): number {
  if (type === "count" && !/^\d{1,9}$/.test(text))
    wrongUsage(`--${name} must be a whole number under 10^9, not ${quoted(text)}`);
  if (text.trim() === "" || Number.isNaN(Number(text))) wrongUsage(`--${name} must be a number, not ${quoted(text)}`);
  return Number(text);
}

export function parseArguments(name: string, command: Command, args: string[]): Arguments {
  const known = new Map<string, Flag>([...command.flags, "help" as const].map((flag) => [flag, FLAGS[flag]]));
  const options = Object.fromEntries(
    Array.from(known, ([flag, form]) => [
      flag,
      { ...form, type: form.type === "boolean" ? form.type : ("string" as const) },
    ]),
  );
  const shared: string[] = [];
  const models: { model: string; set: string[] }[] = [];
  for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
    if (token.kind !== "option") continue;
    if (!known.has(token.name)) {
      const near = nearest(token.name, [...known.keys()]).name;
      wrongUsage(`${name} has no option ${quoted(token.rawName)}; the nearest is --${near}`);
    }
    const choices = known.get(token.name)?.choices;
    if (choices && !choices.includes(token.value ?? ""))
      wrongUsage(`--${token.name} must be one of ${choices.join(", ")}, not ${quoted(token.value ?? "")}`);
    if (token.name === "model") models.push({ model: token.value ?? "", set: [...shared] });
    if (token.name === "set") (models.at(-1)?.set ?? shared).push(token.value ?? "");
  }
  let parsed;
  try {
    parsed = parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    wrongUsage(messageOf(error).replaceAll("\n", " "));
  }
  const flags: Record<string, unknown> = { ...parsed.values };
  for (const [flag, form] of known)
    if (flag in flags && (form.type === "count" || form.type === "number"))
      flags[flag] = numberOf(flag, form, flags[flag] as string);
  return { flags, operands: parsed.positionals, models };
}
