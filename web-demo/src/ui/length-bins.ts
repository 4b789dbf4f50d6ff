// The bars of a histogram of token counts. The limit falls on an edge, so that no bar is on both sides of it.

const BARS = 48;
/** A limit that is further off would squeeze all the records into one bar. */
const FURTHEST_LIMIT = 4;

export interface LengthBins {
  /** Bar i holds the counts over i × width, up to (i + 1) × width. The last holds all that are longer too. */
  width: number;
  counts: number[];
  /** How many bars are within the limit, if it is in the picture. */
  barsWithin: number | undefined;
  hasTail: boolean;
  median: number;
  longest: number;
}

export function binLengths(tokens: Uint32Array, limit: number): LengthBins {
  const sorted = tokens.toSorted();
  const quantile = (share: number): number => sorted[Math.floor(share * (sorted.length - 1))] ?? 0;
  const longest = sorted.at(-1) ?? 0;
  const usual = Math.max(1, Math.min(longest, 1.5 * quantile(0.995)));
  const showsLimit = limit <= FURTHEST_LIMIT * usual || limit < longest;
  const reach = showsLimit ? Math.max(usual, 1.15 * limit) : usual;
  const barsWithin = showsLimit ? Math.max(1, Math.min(limit, Math.floor((BARS * limit) / reach))) : undefined;
  const width = barsWithin ? limit / barsWithin : Math.ceil(reach / BARS);
  const counts = new Array<number>(Math.min(BARS, Math.ceil(reach / width))).fill(0);
  for (const count of tokens) {
    const place = barsWithin ? (count * barsWithin) / limit : count / width;
    const bar = Math.min(counts.length - 1, Math.max(0, Math.ceil(place) - 1));
    counts[bar] = (counts[bar] ?? 0) + 1;
  }
  return { width, counts, barsWithin, hasTail: longest > width * counts.length, median: quantile(0.5), longest };
}
