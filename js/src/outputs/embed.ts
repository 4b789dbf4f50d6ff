import { checkOptions, invalidArgument, oneOf } from "../base/checks.js";
import { allocating, ScitokError } from "../base/errors.js";
import type { PlainTensor, Tokenizer } from "../base/types.js";
import { described } from "../base/wording.js";
import { at } from "../engine/protocol.js";
import { CoreBackedTokenizer } from "../tokenizer/tokenizer.js";
import { type Job, type RowOutput, type Run, RUN_CHECKS, runAll, type RunOptions } from "./run.js";
import { type Input, numberLetters, type Window, windowsOf } from "./windows.js";

export interface EmbedOptions<T = PlainTensor> extends RunOptions<T> {
  /** `"sequence"`, the default, is the mean over an input's own tokens. `"position"` is a vector for each letter. */
  per?: "sequence" | "position" | undefined;
}

export interface Embedding {
  data: Float32Array;
  /** `[width]` for a sequence, and `[letters, width]` for its positions. */
  dims: number[];
}

/** Gathers the outputs of one input's windows. */
interface Pool {
  add(window: Window, output: RowOutput): void;
  result(): Embedding;
}

function meanPool({ specialIds: { cls, sep, bos, eos } }: Tokenizer, windows: Window[]): Pool {
  // A user may write these in the text, as between two chains.
  const framing = [cls, sep, bos, eos];
  if (windows.every(({ ids, first, end }) => ids.subarray(first, end).every((id) => framing.includes(id))))
    throw new ScitokError("invalid-input", "the input has no token to take the mean of");
  let sums = new Float64Array();
  let count = 0;
  return {
    add({ ids, first, end }, { data, start, width }) {
      if (count === 0) sums = new Float64Array(width);
      for (let token = first; token < end; token++) {
        if (framing.includes(ids[token])) continue;
        for (let i = 0; i < width; i++) sums[i] = (sums[i] as number) + (data[start + width * token + i] as number);
        count++;
      }
    },
    result: () => ({ data: Float32Array.from(sums, (sum) => sum / count), dims: [sums.length] }),
  };
}

/** A letter has the vector of the first token that covers it, or NaN if none does. */
function positionPool(tokenizer: Tokenizer, windows: Window[], input: Input): Pool {
  const { rows, count } = numberLetters(tokenizer, input, windows);
  let embedding: Embedding | undefined;
  let reached = 0;
  return {
    add({ offsets, first, end }, { data, start, width }) {
      embedding ??= { data: allocating(() => new Float32Array(count * width).fill(NaN)), dims: [count, width] };
      for (let token = first; token < end; token++) {
        for (reached = Math.max(reached, at(offsets, 2 * token)); reached < at(offsets, 2 * token + 1); reached++) {
          const row = rows[reached] as number;
          for (let i = 0; row >= 0 && i < width; i++)
            embedding.data[width * row + i] = data[start + width * token + i] as number;
        }
      }
    },
    result: () => embedding as Embedding,
  };
}

/** An embedding for each input, of any length. `run` gives the model's hidden states. */
export async function embed<T = PlainTensor, In extends Input = Input>(
  tokenizer: Tokenizer<In>,
  run: Run<T>,
  inputs: readonly In[],
  options?: EmbedOptions<T>,
): Promise<Embedding[]> {
  const runner = CoreBackedTokenizer.runnerOf(tokenizer);
  const checked = checkOptions<EmbedOptions<unknown>>(options, { ...RUN_CHECKS, per: oneOf("sequence", "position") });
  if (!Array.isArray(inputs)) invalidArgument(`the inputs must be an array, not ${described(inputs)}`);
  const makePool = checked.per === "position" ? positionPool : meanPool;
  const planned = Array.from(inputs as readonly Input[], (input, index) => {
    try {
      const windows = windowsOf(runner, input, checked);
      return { windows, pool: makePool(tokenizer, windows, input) };
    } catch (error) {
      throw error instanceof ScitokError ? error.within(`inputs[${index}]`) : error;
    }
  });
  const jobs = planned.flatMap(({ windows, pool }) =>
    windows.map((window): Job => ({ ids: () => window.ids, take: (output) => pool.add(window, output) })),
  );
  await runAll(runner, run, jobs, checked);
  return planned.map(({ pool }) => pool.result());
}
