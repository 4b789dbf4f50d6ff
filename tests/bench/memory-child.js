// Does one job of memory.js.
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { deserialize } from "node:v8";
import { loadTokenizer } from "scitok";
import { flat, timed } from "./report.js";

const { job, source, options, input, times, method = "encode" } = deserialize(readFileSync(0));
const load = () => loadTokenizer(source, { onWarning() {}, ...options });
const tokenizer = await load();
const resident = () => process.memoryUsage.rss() / 1e6;

async function byFifths(count, step) {
  const sizes = [];
  for (let i = 1; i <= count; i++) {
    await step(i);
    if (i % (count / 5) === 0) sizes.push(resident());
  }
  return sizes;
}

const jobs = {
  async peak() {
    const isBatch = Array.isArray(input);
    const whole = isBatch ? Array(times).fill(input).flat() : flat(input.repeat(times));
    // Garbage is given back in the background, and what went later would be taken off the figure.
    for (let pass = 0; pass < 3; pass++) await setTimeout(100, globalThis.gc());
    const before = resident();
    const [result, ms] = await timed(() =>
      tokenizer[isBatch ? "encodeBatch" : method](whole, { addSpecialTokens: false }),
    );
    const ids = isBatch ? result.reduce((sum, row) => sum + row.length, 0) : (result.ids ?? result).length;
    // The module's memory never shrinks and the result is still held, so this is the call's peak.
    return { ids, ms, megabytes: Math.max(0, resident() - before) };
  },
  calls: () => byFifths(1e6, (i) => tokenizer.encode(input.substr(4 * i, 10 + (i % 140)))),
  loads: () => byFifths(1e4, load),
};
console.log(JSON.stringify(await jobs[job]()));
