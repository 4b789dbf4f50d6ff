/** What can be wrong with a record, for one model. A record has the sum of its flags. */
export const FLAGS = { lossy: 1, tooLong: 2, invalid: 4 } as const;
export type Flag = keyof typeof FLAGS;

export const FLAG_NAMES: Record<Flag, string> = { lossy: "Lose input", tooLong: "Too long", invalid: "Not valid" };
export const ALL_FLAGS = Object.keys(FLAGS) as Flag[];

export type FlagCounts = Record<Flag, number>;

export function countFlags(flags: Uint8Array): FlagCounts {
  const bySum = new Uint32Array(2 ** ALL_FLAGS.length);
  for (const sum of flags) bySum[sum] = (bySum[sum] ?? 0) + 1;
  const countOf = (flag: Flag): number =>
    bySum.reduce((total, count, sum) => total + (sum & FLAGS[flag] ? count : 0), 0);
  return { lossy: countOf("lossy"), tooLong: countOf("tooLong"), invalid: countOf("invalid") };
}
