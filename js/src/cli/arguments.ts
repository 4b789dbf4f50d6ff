import { parseArgs } from "node:util";
import { invalidArgument } from "../base/checks.js";
import { messageOf, nearest, quoted } from "../base/wording.js";
import type { Flag } from "./flag.js";
import { READING_FLAGS } from "./input-flags.js";

export const FLAGS = {
  model: { type: "string", short: "m", value: "NAME", help: "a preset, a folder, a URL or a hub id" },
  set: { type: "string", multiple: true, value: "KEY=VALUE", help: "a load option, such as k=6; may be repeated" },
  output: { type: "string", short: "o", value: "PATH", help: "the file, or for npy the folder (default: stdout)" },
  format: { type: "string", choices: ["jsonl", "npy"], help: "of the output (default: jsonl)" },
  "max-length": { type: "string", value: "N", help: "the most tokens in a row, special ones included" },
  windows: { type: "boolean", help: "cut long records into windows, and lose nothing" },
  stride: { type: "string", value: "N", help: "how many tokens neighbouring windows share" },
  strict: { type: "boolean", help: "fail on any notice other than a cut that was asked for" },
  "skip-lossy": { type: "boolean", help: "leave out the records that --strict would fail on" },
  offsets: { type: "boolean", help: "add offset_mapping: a [start, end] for each id" },
  notices: { type: "string", value: "FILE", help: "write every notice there, as JSON Lines" },
  threads: { type: "string", value: "N", help: "how many threads tokenize (default: to suit machine and input)" },
  clean: { type: "boolean", help: "upper-case, drop spaces and digits, and mend T or U" },
  ...READING_FLAGS,
  help: { type: "boolean", short: "h", help: "print this help" },
} as const satisfies Record<string, Flag>;

export type FlagName = keyof typeof FLAGS;

type ValueOf<F> = F extends { type: "boolean" }
  ? boolean
  : F extends { choices: readonly (infer Choice)[] }
    ? Choice
    : F extends { multiple: true }
      ? string[]
      : string;

export type Flags = { [Name in FlagName]?: ValueOf<(typeof FLAGS)[Name]> };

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
  /** Lines for the end of its help. */
  details: readonly string[];
  run(parsed: Arguments): Promise<void>;
}

export function parseArguments(name: string, command: Command, args: string[]): Arguments {
  const names = [...command.flags, "help" as const];
  const options: Record<string, Flag> = Object.fromEntries(names.map((flag) => [flag, FLAGS[flag]]));
  const shared: string[] = [];
  const models: { model: string; set: string[] }[] = [];
  for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
    if (token.kind !== "option") continue;
    if (!Object.hasOwn(options, token.name)) {
      const near = nearest(token.name, names).name;
      invalidArgument(`${name} has no option ${quoted(token.rawName)}; the nearest is --${near}`);
    }
    const choices = options[token.name]?.choices;
    if (choices && !choices.includes(token.value ?? ""))
      invalidArgument(`--${token.name} must be one of ${choices.join(", ")}, not ${quoted(token.value ?? "")}`);
    if (token.name === "model") models.push({ model: token.value ?? "", set: [...shared] });
    if (token.name === "set") (models.at(-1)?.set ?? shared).push(token.value ?? "");
  }
  try {
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    return { flags: values, operands: positionals, models };
  } catch (error) {
    invalidArgument(messageOf(error).replaceAll("\n", " "));
  }
}

type TextFlagName = { [Name in FlagName]: string extends Flags[Name] ? Name : never }[FlagName];

export function countOf(flags: Flags, name: TextFlagName): number | undefined {
  const text = flags[name];
  if (text === undefined) return undefined;
  return /^\d{1,9}$/.test(text)
    ? Number(text)
    : invalidArgument(`--${name} must be a whole number under 10^9, not ${quoted(text)}`);
}

const MOST_THREADS = 256;

export function threadsOf(flags: Flags): number | undefined {
  const threads = countOf(flags, "threads");
  if (threads === 0 || (threads ?? 1) > MOST_THREADS)
    invalidArgument(`--threads must be from 1 to ${MOST_THREADS}, not ${threads}`);
  return threads;
}
