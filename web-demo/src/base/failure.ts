// Errors as plain data, which can leave the worker, and their wording in the page's own terms.
import type { ErrorCode, OptionMention, Phrase, ScitokError } from "scitok";
import { sentence } from "./wording.js";

export interface Failure {
  code?: ErrorCode | "cancelled" | undefined;
  problem: Phrase;
  advice: Phrase;
  /** A table's headers, if choosing one would settle it. */
  columns?: readonly string[] | undefined;
  /** Why a download failed. */
  reason?: ScitokError["reason"] | undefined;
  transfer?: ScitokError["transfer"] | undefined;
}

/** Takes a `ScitokError`, or any other error. */
export function failureOf(error: unknown): Failure {
  if (error instanceof DOMException && error.name === "AbortError")
    return { code: "cancelled", problem: [error.message], advice: [] };
  if (!(error instanceof Error)) return { problem: [String(error)], advice: [] };
  if (!("problem" in error)) return { problem: [error.message], advice: [] };
  const { code, problem, advice, columns, reason, transfer } = error as Error & Failure;
  return { code, problem, advice, columns, reason, transfer };
}

export const NOT_FETCHED = "its code could not be fetched; reload the page when you are online";

/** The controls that stand for the library's options. */
export const CONTROLS = {
  format: "Format",
  column: "Column",
  idColumn: "Names",
  header: "Header",
  samples: "Samples in",
  token: "Access token",
  hubUrl: "Hub address",
  clean: "Clean",
  unit: "Unit",
  layer: "Matrix",
  genes: "Gene list",
  verbatim: "Read as typed",
} as const;

const mentionsIn = (parts: Phrase): OptionMention[] => parts.filter((part) => typeof part !== "string");
const hasControl = (option: string): option is keyof typeof CONTROLS => Object.hasOwn(CONTROLS, option);

export const mentionedOptions = ({ problem, advice }: Failure): string[] =>
  mentionsIn([...problem, ...advice]).map(({ option }) => option);

function controlFor({ option, value, text }: OptionMention): string {
  // The problem gives the same place as a position.
  if (option === "offset") return "";
  if (!hasControl(option)) return text;
  const setting = typeof value !== "boolean" ? value : option === "header" ? (value ? "yes" : "no") : undefined;
  return `“${CONTROLS[option]}${setting === undefined ? "" : `: ${setting}`}”`;
}

/** An option is passed, and a control is used. */
const forControls = (part: Phrase[number]): Phrase[number] =>
  typeof part === "string" ? part.replace(/\bpass /, "use ") : part;

/** Advice that the page has no control for is left out. */
export function explain({ problem, advice }: Pick<Failure, "problem" | "advice">): string {
  const canFollow = advice.length > 0 && mentionsIn(advice).every(({ option }) => hasControl(option));
  const parts = canFollow ? [...problem, "; ", ...advice.map(forControls)] : problem;
  return parts.map((part) => (typeof part === "string" ? part : controlFor(part))).join("");
}

export const reasonOf = (error: unknown): string => explain(failureOf(error));
export const inSentence = (failure: Failure): string => sentence(explain(failure));
