// The one way from files to rows, for `encode` and `stats`, for any size of record and any number of threads.
import { at } from "../../engine/protocol.js";
import { ScitokError } from "../../base/errors.js";
import { BulkEncoder, type BulkOptions } from "../../tokenizer/bulk.js";
import type { Flags } from "../arguments.js";
import { type Inputs, placeOf } from "../inputs.js";
import type { Model } from "../model.js";
import { compileBundled } from "../package-files.js";
import type { ProgressBar } from "../progress.js";
import { type Encoded, type Job, type JobOptions, lengthsOf, lettersOf, type Refusal, runJob } from "./job.js";
import { LongRecords } from "./long-record.js";
import { Pool } from "./pool.js";
import { type Portion, portionsOf } from "./portions.js";
import type { RecordInfo, Records } from "./records.js";
import { Scheduler, type ThreadOptions } from "./schedule.js";

/** What may change how long a run takes, and never what it gives. */
export type Tuning = Partial<Omit<ThreadOptions, "inputBytes">>;

export interface Tokenized extends Encoded {
  /** Its index among the run's models. */
  model: number;
  records: Records;
  /** More is to come of the same long record, and with the last of it, its findings. */
  isOpen: boolean;
}

export const errorOf = ({ records, first }: Tokenized, { code, problem, advice }: Refusal): ScitokError =>
  new ScitokError(code, problem, { advice }).within(placeOf(records.info(first)));

/** What one input of the tokenizer is called. */
export const nounFor = (flags: Flags): string => (flags["window-bases"] === undefined ? "record" : "window");

/** At a quarter of this, passing portions along adds a fifth to the time. */
const PORTION_SIZE = 2 ** 20;
const SMALLEST_PORTION = 2 ** 8;

/** Windows that share most of their tokens multiply the ids of a portion. */
function portionSizeFor({ windows, maxLength }: BulkOptions, models: readonly Model[]): number {
  const length = maxLength ?? Math.min(...models.map(({ tokenizer }) => tokenizer.maxLength));
  const fresh = windows ? 1 - (windows.stride ?? 0) / length : 1;
  return Math.max(SMALLEST_PORTION, Math.floor(PORTION_SIZE * Math.min(1, 2 * fresh)));
}

export class Run {
  /** What has been read so far. A base window counts as a record, and a pair as one. */
  readonly totals = { records: 0, characters: 0, empty: 0 };
  firstEmpty: RecordInfo | undefined;
  readonly #models: readonly Model[];
  readonly #encoders: BulkEncoder[];
  readonly #encodeOptions: BulkOptions;
  readonly #jobOptions: JobOptions;

  /** Throws for options that do not suit a model, so that they are not taken for a fault of the first record. */
  constructor(models: readonly Model[], encodeOptions: BulkOptions, jobOptions: JobOptions) {
    this.#models = models;
    this.#encoders = models.map(({ tokenizer }) => new BulkEncoder(tokenizer, encodeOptions));
    this.#encodeOptions = encodeOptions;
    this.#jobOptions = jobOptions;
  }

  /** A result is good until the next is asked for. */
  async *tokenize(inputs: Inputs, bar: ProgressBar, tuning: Tuning): AsyncGenerator<Tokenized> {
    const [encoders, encodeOptions, jobOptions] = [this.#encoders, this.#encodeOptions, this.#jobOptions];
    const models = this.#models.map(({ recipe }) => recipe);
    const pool = new Pool({ module: await compileBundled(), models, encodeOptions, jobOptions });
    const { portionSize = portionSizeFor(encodeOptions, this.#models) } = tuning;
    const scheduler = new Scheduler(pool, (job) => runJob(encoders, job, jobOptions), {
      ...tuning,
      portionSize,
      inputBytes: inputs.totalBytes,
    });
    const streams = encoders.map((encoder) => new LongRecords(encoder, jobOptions));
    const portions = portionsOf(inputs.sources(bar), portionSize);
    const overlaps = scheduler.mayUseWorkers ? encoders.flatMap(({ overlap }) => overlap ?? []) : [];
    try {
      for await (const [portion, outcome] of scheduler.run(portions, jobMaker(overlaps))) {
        this.#count(portion);
        const { records } = portion;
        for (const [model, stream] of streams.entries()) {
          const result = outcome?.[model];
          const results = "content" in portion ? result : stream.push(portion, result as Uint8Array | undefined);
          for (const encoded of results as Iterable<Encoded>) yield { model, records, isOpen: false, ...encoded };
        }
      }
    } finally {
      for (const stream of streams) stream.close();
      await pool.close();
    }
  }

  #count(portion: Portion): void {
    const { totals } = this;
    if (!("content" in portion)) {
      totals.characters += portion.bytes.length;
      if (portion.isFirst) totals.records++;
      return;
    }
    const { content, records } = portion;
    totals.records += records.count;
    totals.characters += lettersOf(content);
    for (let i = 0; i < records.count; i++) {
      const length =
        "ends" in content
          ? at(content.ends, i) - (i > 0 ? at(content.ends, i - 1) : 0)
          : lengthsOf(content.rows[i] ?? "")[0];
      if (length === 0 && totals.empty++ === 0) this.firstEmpty = records.info(i);
    }
  }
}

/** A chunk is a job only if some model gains from having it encoded ahead, with one of these overlaps. */
function jobMaker(overlaps: readonly number[]): (portion: Portion) => Job | undefined {
  const longest = Math.max(...overlaps);
  let before: Uint8Array = new Uint8Array();
  return (portion) => {
    if ("content" in portion) return portion.content;
    if (overlaps.length === 0) return undefined;
    const overlap = portion.isFirst ? 0 : Math.min(longest, before.length);
    before = Buffer.concat([before.subarray(before.length - overlap), portion.bytes]);
    return { overlapping: before, overlap };
  };
}
