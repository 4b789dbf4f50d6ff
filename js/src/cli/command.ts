import { isMainThread, workerData } from "node:worker_threads";
import { ScitokError } from "../slim.js";
import { type Command, parseArguments } from "./arguments.js";
import { encode } from "./commands/encode.js";
import { presets } from "./commands/presets.js";
import { show } from "./commands/show.js";
import { stats } from "./commands/stats.js";
import { variants } from "./commands/variants.js";
import { commandHelp, overview } from "./help.js";
import { ClosedPipe, print } from "./output/sink.js";
import { heedsHangUp } from "./output/staging.js";
import { version } from "./package-files.js";
import type { WorkerSetup } from "./pool.js";
import { errorInFlags, nearest, quoted, tell, wrongUsage } from "./terminal.js";
import { serve } from "./worker.js";

/** The trainer's code is read only when it is needed, so that the others start sooner. */
const COMMANDS = new Map<string, () => Command | Promise<Command>>([
  ["encode", () => encode],
  ["variants", () => variants],
  ["stats", () => stats],
  ["show", () => show],
  ["presets", () => presets],
  ["train", async () => (await import("./commands/train.js")).train],
  ["export", async () => (await import("./commands/export.js")).exportCommand],
]);

async function run([name, ...words]: string[]): Promise<void> {
  if (name === "--version" || name === "-v") return print([version()]);
  if (name === "--help" || name === "-h" || (name === "help" && words.length === 0))
    return print(await overview(COMMANDS));
  if (name === "help") return run([...words, "--help"]);
  if (name === undefined || name.startsWith("-")) {
    for (const line of await overview(COMMANDS)) tell(line);
    wrongUsage("name a command first");
  }
  const load =
    COMMANDS.get(name) ??
    wrongUsage(`there is no command ${quoted(name)}; the nearest is "${nearest(name, [...COMMANDS.keys()]).name}"`);
  const command = await load();
  const parsed = parseArguments(name, command, words);
  return parsed.flags.help ? print(commandHelp(name, command)) : command.run(parsed);
}

function start(): void {
  // A failed write is reported to its callback. Without a listener it would also be thrown.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => undefined);

  if (!heedsHangUp()) process.on("SIGHUP", () => undefined);

  run(process.argv.slice(2)).catch((error: unknown) => {
    if (error instanceof ClosedPipe) return;
    if (!(error instanceof ScitokError)) throw error;
    tell(`scitok: ${errorInFlags(error)}`);
    process.exitCode = error.code === "invalid-argument" ? 2 : 1;
  });
}

if (isMainThread) start();
else void serve(workerData as WorkerSetup);
