// The worker: all reading and tokenizing happens here, so the page never waits for it.
import { ScitokError } from "scitok";
import { messageOf } from "../wording.js";
import { tokenize } from "./lanes.js";
import { cancelDownload, loadFromFiles, loadFromHub } from "./models.js";
import { readFile, readGeneList, readPasted } from "./reading.js";
import type { Lane } from "./types.js";

const jobs = { tokenize, loadFromHub, loadFromFiles, cancelDownload, readFile, readGeneList, readPasted };
export type Jobs = typeof jobs;

/** A function cannot be sent, so `reports` asks for one as the last argument. */
export interface Call {
  id: number;
  job: keyof Jobs;
  values: unknown[];
  reports: boolean;
}
export type Answer = { id: number } & (
  { result: unknown } | { progress: unknown } | { error: string; code: string | undefined }
);

const send = (answer: Answer, transfer: Transferable[] = []): void => self.postMessage(answer, { transfer });

function codeOf(error: unknown): string | undefined {
  if (error instanceof ScitokError) return error.code;
  return error instanceof DOMException && error.name === "AbortError" ? "cancelled" : undefined;
}

async function run({ id, job, values, reports }: Call): Promise<void> {
  try {
    const report = reports ? [(progress: unknown) => send({ id, progress })] : [];
    const result = await (jobs[job] as (...values: unknown[]) => unknown)(...values, ...report);
    const lanes = job === "tokenize" ? (result as { lanes: Lane[] }).lanes : [];
    send({ id, result }, [...new Set(lanes.flatMap(({ ids, offsets }) => [ids.buffer, offsets.buffer]))]);
  } catch (error) {
    send({ id, error: messageOf(error), code: codeOf(error) });
  }
}

self.addEventListener("message", ({ data }: MessageEvent<Call>) => void run(data));
