// Takes rows of ids through the user's model, a batch at a time.
import { type Checks, FUNCTION, invalidArgument, POSITIVE_COUNT } from "../base/checks.js";
import { ScitokError } from "../base/errors.js";
import type { PlainTensor, TensorOptions, Tensors, TensorType, WindowOptions } from "../base/types.js";
import { described, messageOf, tagOf } from "../base/wording.js";
import { LAYOUT_CHECKS, SEQUENCE_CHECKS } from "../tokenizer/request.js";
import type { Runner } from "../tokenizer/runner.js";
import { encodeTensors } from "../tokenizer/tensors.js";

/** One output of a model, of dims `[rows, tokens, width]`. A runtime's own tensor will do. */
export interface ModelOutput {
  readonly data: ArrayLike<unknown>;
  readonly dims: readonly number[];
}

export type Run<T = PlainTensor> = (
  tensors: Tensors<T>,
) => ModelOutput | undefined | PromiseLike<ModelOutput | undefined>;

/** In rows: a window of an input, or a masked copy of one. */
export interface RunProgress {
  done: number;
  total: number;
}

export interface RunOptions<T = PlainTensor>
  extends
    Omit<WindowOptions, "stride" | "offsets" | "mask">,
    Pick<TensorOptions<T>, "Tensor" | "tokenTypeIds" | "padToMultipleOf" | "padId"> {
  /** The type of the tensors. Default `"int64"`. */
  dtype?: TensorType | undefined;
  /** The most rows in one call of `run`. Default 8. */
  batchSize?: number | undefined;
  /** Stops the work between two calls of `run`. */
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: RunProgress) => void) | undefined;
}

export const RUN_CHECKS: Checks<RunOptions<unknown>> = {
  ...SEQUENCE_CHECKS,
  ...LAYOUT_CHECKS,
  batchSize: POSITIVE_COUNT,
  signal: ["an AbortSignal", (value) => tagOf(value) === "AbortSignal"],
  onProgress: FUNCTION,
};

/** The vectors of one row. That of a token starts at `start + width * token`. */
export interface RowOutput {
  data: ArrayLike<number>;
  start: number;
  width: number;
}

function checkOutput(
  output: ModelOutput | undefined,
  rows: number,
  tokens: number,
  width?: number,
): Omit<RowOutput, "start"> {
  const { data, dims } = output ?? {};
  if (!Array.isArray(dims) || typeof data?.length !== "number") {
    invalidArgument(
      `run must give one output of the model, { data, dims }, not ${described(output)}`,
      "pick it by its name, as in (await session.run(tensors)).logits",
    );
  }
  width ??= Number(dims[2]);
  if (width === 0 || dims.join() !== [rows, tokens, width].join())
    invalidArgument(
      `run gave dims [${dims.join(", ")}], and must give a vector for each token: [${rows}, ${tokens}, ${width || "width"}]`,
    );
  if (data.length !== rows * tokens * width)
    invalidArgument(`run gave ${data.length} numbers for dims [${dims.join(", ")}]`);
  // Without Float16Array, runtimes give the bits of each number.
  if (tagOf(data) === "Uint16Array" || typeof data[0] !== "number")
    invalidArgument(`run gave its data as ${described(data)}`, "convert it to float32");
  return { data: data as ArrayLike<number>, width };
}

/** One row for the model. Its ids are asked for only when its batch is due. */
export interface Job {
  ids(): Int32Array;
  take(output: RowOutput): void;
}

/** Hands each job its output, in order. */
export async function runAll(
  runner: Runner,
  run: Run<never>,
  jobs: readonly Job[],
  options: RunOptions<unknown>,
): Promise<void> {
  const { batchSize = 8, signal, onProgress, padId = runner.model.specialIds.pad ?? 0 } = options;
  if (typeof run !== "function") invalidArgument(`run must be a function, not ${described(run)}`);
  // On the right, padding moves no token, and a model that reads from left to right never sees it.
  const layout = { ...options, padding: true, paddingSide: "right", padId } as const;
  let width: number | undefined;
  signal?.throwIfAborted();
  for (let done = 0; done < jobs.length;) {
    const batch = jobs.slice(done, done + batchSize);
    const rows = batch.map((job) => ({ ids: job.ids() }));
    const tensors = encodeTensors(runner, rows, layout);
    const [, tokens] = (tensors.input_ids as PlainTensor).dims;
    let output: ModelOutput | undefined;
    try {
      output = await run(tensors as Tensors<never>);
    } catch (cause) {
      signal?.throwIfAborted();
      const problem = `run failed on a batch of dims [${batch.length}, ${tokens}]: ${messageOf(cause)}`;
      throw new ScitokError("invalid-argument", problem, { cause });
    }
    signal?.throwIfAborted();
    const checked = checkOutput(output, batch.length, tokens, width);
    width = checked.width;
    for (const [row, job] of batch.entries()) job.take({ ...checked, start: row * tokens * width });
    done += batch.length;
    onProgress?.({ done, total: jobs.length });
    // A runtime on the main thread may never wait, and then nothing could paint the progress or abort.
    if (done < jobs.length && (signal || onProgress)) await new Promise((resolve) => setTimeout(resolve));
    signal?.throwIfAborted();
  }
}
