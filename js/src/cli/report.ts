// What `stats` prints for people.
import { recordName, type Schema, type Stats } from "../io/index.js";
import { columnLines, noteLines, noticeLines } from "./summary.js";
import { aligned, counted, grouped, quoted } from "./terminal.js";

export interface Measured {
  label: string;
  schema: Schema;
  stats: Stats;
}

const MOST_BINS = 12;
const BAR_WIDTH = 40;
const MOST_LOSSES = 40;

/** The report, in sections. */
export function reportOf(all: readonly Measured[]): string[][] {
  const [{ stats, schema }] = all as [Measured];
  const read = counted(stats.rows, schema.noun);
  const isExpression = schema.kind === "expression";
  const unit = schema.noun === "cell" ? "Gene" : isExpression ? "Value" : "Character";
  if (all.length === 1) {
    return [
      [`${read}, ${counted(stats.tokens, "token")}`],
      histogram(stats),
      overLimit(stats, schema.noun),
      vocabulary(stats),
      isExpression ? [] : losses(stats),
      [...noteLines(stats), ...noticeLines(stats, schema)],
    ];
  }
  // What all models say of the input is said once.
  const notes = all.map(({ stats }) => noteLines(stats));
  const common = noteLines(stats).filter((line) => notes.every((own) => own.includes(line)));
  return [
    [`${read}, ${counted(stats.characters, unit.toLowerCase())}`],
    comparison(all, unit),
    common,
    ...all.map(({ label, stats, schema }) => {
      const lines = [...noteLines(stats).filter((line) => !common.includes(line)), ...noticeLines(stats, schema)];
      return lines.length > 0 ? [`${label}:`, ...lines.map((line) => `  ${line}`)] : [];
    }),
  ];
}

/** Models of different kinds may take different columns of a table. */
export const columnsOf = (all: readonly Measured[]): Set<string> =>
  new Set(all.flatMap(({ stats }) => columnLines(stats)));

function comparison(all: readonly Measured[], unit: string): string[] {
  const rows = all.map(({ label, stats: { tokens, characters, limit, overLimit, lost, vocabulary } }) => [
    label,
    grouped(tokens),
    tokens > 0 ? (characters / tokens).toFixed(2) : "-",
    `${grouped(vocabulary.used)} of ${grouped(vocabulary.size)}`,
    limit === null ? "none" : grouped(limit),
    limit === null ? "-" : grouped(overLimit),
    grouped(lost),
    lost > 0 ? `(${Number(((100 * lost) / characters).toPrecision(2))}%)` : "",
  ]);
  const header = [
    "Model",
    "Tokens",
    `${unit}s per token`,
    "Vocabulary used",
    "Limit",
    "Over the limit",
    `${unit}s lost`,
    "",
  ];
  return aligned([header, ...rows], [1, 2, 3, 4, 5, 6]);
}

function vocabulary({ vocabulary: { size, used, rare } }: Stats): string[] {
  if (used === 0) return [];
  return [
    `Vocabulary used: ${grouped(used)} of ${counted(size, "token")}, ${grouped(rare)} of them under a tenth as often as the average`,
  ];
}

function overLimit({ limit, overLimit: count, firstOverLimit: named }: Stats, noun: string): string[] {
  if (limit === null) return ["The model states no limit; pass --max-length to count the records over one"];
  return [
    `Over the limit of ${counted(limit, "token")}: ${count > 0 ? counted(count, noun) : "none"}`,
    ...named.map(({ record, tokens }) => `  ${recordName(record)}: ${counted(tokens, "token")}`),
    ...(count > named.length ? [`  and ${grouped(count - named.length)} more`] : []),
  ];
}

function losses({ losses }: Stats): string[] {
  if (losses.length === 0) return ["Lost characters: none"];
  const shown = losses.slice(0, MOST_LOSSES);
  const others = losses.slice(MOST_LOSSES).reduce((sum, { count }) => sum + count, 0);
  const rows = shown.map(({ code, text, count, record, start, context }) => [
    ...[`  ${quoted(text)}`, code, grouped(count)],
    `${recordName(record)}, position ${grouped(start + 1)}: ${JSON.stringify(context)}`,
  ]);
  return [
    "Characters that cause a loss, with their counts and the first of each:",
    ...aligned(rows, [2]),
    ...(others > 0 ? [`  and ${grouped(others)} of rarer ones`] : []),
  ];
}

function histogram({ lengths, rows }: Stats): string[] {
  const [least, most] = [lengths[0]?.[0], lengths.at(-1)?.[0]];
  if (least === undefined || most === undefined) return [];
  let seen = 0;
  const [median = most] = lengths.find(([, count]) => 2 * (seen += count) >= rows) ?? [];

  const bins = binsFor(least, median, most).map(([from, to]) => ({
    label: from === to ? grouped(from) : `${grouped(from)} to ${grouped(to)}`,
    count: lengths.reduce((sum, [tokens, count]) => (tokens >= from && tokens <= to ? sum + count : sum), 0),
  }));
  const tallest = Math.max(...bins.map(({ count }) => count));
  const bar = (count: number): string => "#".repeat(Math.ceil((BAR_WIDTH * count) / tallest));
  return [
    `Tokens in a record: least ${grouped(least)}, median ${grouped(median)}, most ${grouped(most)}`,
    ...aligned(
      bins.map(({ label, count }) => [`  ${label}`, grouped(count), bar(count)]),
      [0, 1],
    ),
  ];
}

/** Bins of one round width, or doubling ones if a few long records would squeeze the rest into the first. */
function binsFor(least: number, median: number, most: number): [from: number, to: number][] {
  const bins: [number, number][] = [];
  if (most > MOST_BINS && most > 8 * median) {
    for (let to = 2 ** Math.ceil(Math.log2(Math.max(least, 1))); to < 2 * most; to *= 2)
      bins.push([bins.length > 0 ? to / 2 + 1 : least, to]);
    return bins;
  }
  const rough = Math.max(1, (most - least + 1) / MOST_BINS);
  const magnitude = 10 ** Math.floor(Math.log10(rough));
  const width = magnitude * ([1, 2, 5].find((factor) => factor * magnitude >= rough) ?? 10);
  for (let from = least - (least % width); from <= most; from += width) bins.push([from, from + width - 1]);
  return bins;
}
