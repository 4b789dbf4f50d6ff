import { createReadStream } from "node:fs";
import { PassThrough, type Readable } from "node:stream";
import { type FileSource, ScitokError, statsOf } from "../../io/index.js";
import type { Arguments, Command } from "../arguments.js";
import { MODEL_FLAGS, READING_FLAGS } from "../flags.js";
import { InputFiles, optionsOf, sourceOf } from "../inputs.js";
import { descriptionOf, type Model, openAnyModel } from "../model.js";
import { print } from "../output/sink.js";
import { Pool } from "../pool.js";
import { ProgressBar } from "../progress.js";
import { columnsOf, type Measured, reportOf } from "../report.js";
import { printable, tell, wrongUsage } from "../terminal.js";

/** A cell is cut to its model's limit unless a longer one is given. */
const UNCUT = 2 ** 31 - 1;

function labelOf(choice: Arguments["models"][number]): string {
  const { name, options } = descriptionOf(choice);
  return [name, ...Object.entries(options).map(([key, value]) => `${key}=${String(value)}`)].join(" ");
}

/** For each of several readers, a copy of each pipe. A pipe goes at the pace of the slowest. */
function copiesOf(pipes: readonly string[], readers: number): Map<string, PassThrough>[] {
  const copies = Array.from({ length: readers }, () => new Map<string, PassThrough>());
  for (const path of readers > 1 ? pipes : []) {
    const pipe: Readable = path === "-" ? process.stdin : createReadStream(path);
    for (const own of copies) {
      const copy = pipe.pipe(new PassThrough()).on("error", () => undefined);
      pipe.on("error", (error) => copy.destroy(error));
      own.set(path, copy);
    }
  }
  return copies;
}

async function measure(parsed: Arguments): Promise<Measured[]> {
  const { "max-length": maxLength, ...flags } = parsed.flags;
  const choices = parsed.models.length > 1 ? parsed.models : [flags];
  const models: Model[] = [];
  for (const choice of choices) models.push(await openAnyModel({ ...flags, ...choice }));
  const [reads, other] = new Set(models.map((model) => model.reads));
  if (other) wrongUsage(`a model of ${other} cannot read the same file as a model of ${reads}`);

  const files = new InputFiles(parsed, reads === "cells");
  const pool = new Pool(models, flags.threads);
  const bar = new ProgressBar(true);
  const copies = copiesOf(files.pipes, models.length);
  const runs = models.map(async (model, i): Promise<Measured> => {
    const label = labelOf(choices[i] ?? flags);
    function open(path: string): FileSource {
      const stream = copies[i]?.get(path);
      return stream ? { name: path === "-" ? "standard input" : path, stream } : sourceOf(path);
    }
    try {
      const onProgress = i === 0 ? files.progressTo(bar) : undefined;
      const options = { ...optionsOf(flags, open), workers: pool.workersFor(i), onProgress };
      const rows = model.rowsOf(files.operands.map(open), {
        ...options,
        maxLength: reads === "cells" ? UNCUT : undefined,
      });
      return { label, schema: rows.schema, stats: await statsOf(rows, { maxLength }) };
    } catch (error) {
      throw error instanceof ScitokError && models.length > 1 ? error.within(label) : error;
    } finally {
      for (const copy of copies[i]?.values() ?? []) copy.destroy();
    }
  });
  // The error that is shown is that of the first model that has one, whichever came first in time.
  await Promise.allSettled(runs);
  pool.close();
  bar.clear();
  return Promise.all(runs);
}

export const stats: Command = {
  summary: "Tell how long the records are in tokens, and what the model would lose",
  usage: "--model NAME [--model NAME...] [OPTION...] [FILE...]",
  flags: [...MODEL_FLAGS, "json", "max-length", "threads", ...READING_FLAGS],
  help: { "max-length": "the limit to count against, in place of the model's; it cuts nothing" },
  details: [
    "It reads what encode reads.",
    "Several models are shown side by side. A --set is for the --model before it, or for all if there is none.",
  ],

  async run(parsed) {
    const all = await measure(parsed);
    for (const line of columnsOf(all)) tell(line);
    if (parsed.flags.json) return print([JSON.stringify(all.map(({ label, stats }) => ({ model: label, ...stats })))]);
    await print(
      reportOf(all)
        .flatMap((lines) => (lines.length > 0 ? ["", ...lines.map(printable)] : []))
        .slice(1),
    );
  },
};
