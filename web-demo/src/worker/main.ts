// The worker: all reading and tokenizing happens here, so the page never waits for it.
import { readGenes } from "scitok/io";
import { type Failure, failureOf } from "../base/failure.js";
import { compare } from "./comparison.js";
import { listRecords, openFile } from "./contents.js";
import { genesIn } from "./files.js";
import { cancelDownload, examineModel, loadFromFiles, loadFromHub } from "./models.js";
import { cancel } from "./pacing.js";
import { type OpenRecord, readRecord } from "./record.js";
import { scoreModels } from "./scores.js";
import { exportRecords, survey } from "./survey.js";

const countGenes = async (file: File): Promise<number> => (await readGenes(file)).length;

const isGeneList = async (file: File): Promise<boolean> => (await genesIn(file)) !== undefined;

const jobs = {
  ...{ openFile, countGenes, isGeneList, listRecords, readRecord },
  ...{ scoreModels, survey, exportRecords, compare, cancel },
  ...{ examineModel, loadFromFiles, loadFromHub, cancelDownload },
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

async function run({ id, job, values, reports }: Call): Promise<void> {
  try {
    const report = reports ? [(progress: unknown) => send({ id, progress })] : [];
    const result = await (jobs[job] as (...values: unknown[]) => unknown)(...values, ...report);
    const lanes = job === "readRecord" ? (result as OpenRecord).lanes : [];
    send({ id, result }, [...new Set(lanes.flatMap(({ ids, offsets }) => [ids.buffer, offsets.buffer]))]);
  } catch (error) {
    send({ id, failure: failureOf(error) });
  }
}

self.addEventListener("message", ({ data }: MessageEvent<Call>) => void run(data));
