// The figures of a card and of a row of the table, and the table's order.
import { grouped } from "../base/wording.js";
import { titleOf } from "../catalog/tokenizers.js";
import type { Score } from "../worker/scores.js";

const PERCENT = new Intl.NumberFormat("en", { style: "percent" });

/** Rounding must not hide a limit that is just passed, or just kept. */
export function shareOfContext(tokens: number, maxLength: number): string {
  const percent = (100 * tokens) / maxLength;
  if (percent >= 1000) return `${grouped(Math.round(percent / 100))}×`;
  return percent < 1 ? "<1%" : PERCENT.format((percent > 100 ? Math.ceil(percent) : Math.floor(percent)) / 100);
}

export const perToken = (length: number, tokens: number): string => (tokens > 0 ? (length / tokens).toFixed(2) : "–");

export const perTokenLabel = (unit: string): string => `${unit === "character" ? "char" : unit}s per token`;

export function describeLosses(score: Score): string {
  if ("refusal" in score) return "Refused";
  const nameOfLoss = (code: string): string => (code === "too-long" ? "past the limit" : code.replaceAll("-", " "));
  const losses = Object.entries(score.losses).map(([code, count]) => `${grouped(count)} ${nameOfLoss(code)}`);
  return losses.join(", ") || "Nothing";
}

export type Column = "model" | "tokens" | "perToken" | "context" | "lost";

const MEASURES: Record<Exclude<Column, "model">, (score: Extract<Score, { tokens: number }>) => number> = {
  tokens: ({ tokens }) => tokens,
  perToken: ({ tokens }) => (tokens > 0 ? 1 / tokens : 0),
  context: ({ tokens, maxLength }) => tokens / maxLength,
  lost: ({ losses }) => Object.values(losses).reduce((sum, count) => sum + count, 0),
};

/** Ties go to the model that loses less, and then to fewer tokens. Refusals come last. */
export function sortScores(scores: Score[], column: Column, isDescending: boolean): Score[] {
  return scores.toSorted((a, b) => {
    const byName = titleOf(a.choice).localeCompare(titleOf(b.choice), "en");
    const sign = isDescending ? -1 : 1;
    if (column === "model") return sign * byName;
    if ("refusal" in a || "refusal" in b) return Number("refusal" in a) - Number("refusal" in b) || byName;
    const by = (measure: keyof typeof MEASURES): number => MEASURES[measure](a) - MEASURES[measure](b);
    return sign * by(column) || by("lost") || by("tokens") || byName;
  });
}
