// The worker: all reading and tokenizing happens here, so the page never waits for it.
import { identify, readGenes } from "scitok/io";
import { type Failure, failureOf, NOT_FETCHED } from "../base/failure.js";
import { compare, type Comparison } from "./comparison.js";
import { keepOpened, listRecords, openFile } from "./contents.js";
import { fingerprintOf } from "./files.js";
import { cancel } from "./pacing.js";
import { type OpenRecord, readRecord } from "./record.js";
import { scoreModels } from "./scores.js";
import { exportRecords, survey } from "./survey.js";
import type { Tokens } from "./types.js";

const countGenes = async (file: File): Promise<number> => (await readGenes(file)).length;

/** Jobs whose module is fetched when one of them is first asked for. */
function fromLazy<Module, Name extends keyof Module>(
  fetchModule: () => Promise<Module>,
  ...names: Name[]
): Pick<Module, Name> {
  async function run(name: Name, ...values: unknown[]): Promise<unknown> {
    const module = await fetchModule().catch(() => Promise.reject(new Error(NOT_FETCHED)));
    return (module[name] as (...values: unknown[]) => unknown)(...values);
  }
  return Object.fromEntries(names.map((name) => [name, run.bind(undefined, name)])) as Pick<Module, Name>;
}

const jobs = {
  ...fromLazy(() => import("./added-models.js"), "examineModel", "loadFromFiles", "loadFromHub", "cancelDownload"),
  ...fromLazy(() => import("./training.js"), "train", "exportFolder"),
  ...fromLazy(() => import("./cells.js"), "sortCellFiles", "readCell", "surveyCells"),
  ...{ openFile, keepOpened, countGenes, identify, fingerprintOf, listRecords, readRecord },
  ...{ scoreModels, survey, exportRecords, compare, cancel },
};
export type Jobs = typeof jobs;

/** A function cannot be sent, so `reports` asks for one as the last argument. */
export interface Call {
  id: number;
  job: keyof Jobs;
  values: unknown[];
  reports: boolean;
}
export type Answer = { id: number } & ({ result: unknown } | { progress: unknown } | { failure: Failure });

const send = (answer: Answer, transfer: Transferable[] = []): void => self.postMessage(answer, { transfer });

/** Those of a genome are too large to copy. */
function tokensIn(job: keyof Jobs, result: unknown): Tokens[] {
  if (job === "readRecord") return (result as OpenRecord).lanes;
  const comparisons = job === "compare" ? (result as Comparison[]) : [];
  return comparisons.flatMap((each) => ("before" in each ? [each.before, each.after] : []));
}

async function run({ id, job, values, reports }: Call): Promise<void> {
  try {
    const report = reports ? [(progress: unknown) => send({ id, progress })] : [];
    const result = await (jobs[job] as (...values: unknown[]) => unknown)(...values, ...report);
    send({ id, result }, [
      ...new Set(tokensIn(job, result).flatMap(({ ids, offsets }) => [ids.buffer, offsets.buffer])),
    ]);
  } catch (error) {
    send({ id, failure: failureOf(error) });
  }
}

self.addEventListener("message", ({ data }: MessageEvent<Call>) => void run(data));
