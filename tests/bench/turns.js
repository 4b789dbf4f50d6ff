// Times two works against each other in one process.
import { median, timed } from "./report.js";

/**
 * Each side is `{ run, inputFor }`. They take turns, and swap who goes first, so that a busy machine or a collection
 * of garbage costs both alike. The first round warms up and is left out. Gives each later round's two times in ms.
 */
export async function takeTurns(sides, rounds) {
  const times = [];
  for (let round = 0; round < rounds; round++) {
    const pair = [];
    for (const i of round % 2 === 0 ? [0, 1] : [1, 0]) {
      const input = sides[i].inputFor(round);
      [, pair[i]] = await timed(() => sides[i].run(input));
    }
    if (round > 0) times.push(pair);
  }
  return times;
}

/** The median time of each side, and the median over the rounds of the first one's speed over the second one's. */
export const summarize = (times) => ({
  ms: [0, 1].map((side) => median(times.map((pair) => pair[side]))),
  ratio: median(times.map(([first, second]) => second / first)),
});
