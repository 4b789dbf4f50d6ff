// Records what programs see of a release, for the tests beside this file.
//   node tests/compat/record.js BUILT_CHECKOUT
// The recordings are of 0.1.0. They say what that release did, not what is right: tests/fixtures has Python's ids.
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { filesOf } from "../support/fixtures.js";
import { startHub } from "../support/hub.js";
import { COMMAND_LINES, observeCommand } from "./command.js";
import { observeModel, observePackage } from "./library.js";
import { cacheEntryPath, recordedPath } from "./recordings.js";

const checkout = path.resolve(process.argv[2]);
const { loadTokenizer } = createRequire(path.join(checkout, "package.json"))("scitok");
const { SUITES } = await import(pathToFileURL(path.join(checkout, "tests/support/fixtures.js")));

const FOLDERS_WITH_EVERY_OPTION = ["bert", "gpt2", "roberta", "generic", "llama", "t5", "esm"];
const CACHED = ["bert by model type", "gpt2", "generic", "llama", "esm", "omnigenome-kmer from a folder"];

async function write(name, items, observe) {
  let lines = "";
  for (const item of items) lines += `${JSON.stringify(await observe(item))}\n`;
  writeFileSync(recordedPath(`${name}.jsonl`), lines);
}

const suites = [...SUITES, ...["smiles", "tagged-text"].map((preset) => ({ name: preset, preset }))];
await write("models", suites, async (suite) => {
  const { name, preset, options, files } = suite;
  const everyOption = preset
    ? suite === suites.find((other) => other.preset === preset)
    : FOLDERS_WITH_EVERY_OPTION.includes(name);
  const model = { name, preset, options, files, everyOption };
  return { model, seen: await observeModel(checkout, model) };
});
await write("package", Object.entries(await observePackage(checkout)), ([call, seen]) => ({ call, seen }));
await write("command", COMMAND_LINES, async (line) => ({ line, seen: await observeCommand(checkout, line) }));

await write("cache", CACHED, async (name) => {
  const suite = SUITES.find((suite) => suite.name === name);
  const { preset, options } = suite;
  const home = (process.env.XDG_CACHE_HOME = mkdtempSync(path.join(tmpdir(), "scitok-compat-")));
  const hub = await startHub({ "lab/model": { revisions: { main: filesOf(suite) } } });
  await loadTokenizer(preset ?? "lab/model", { ...options, ...(preset && { from: "lab/model" }), hubUrl: hub.url });
  await hub.close();
  const entry = `${name.replaceAll(" ", "-")}.cache`;
  copyFileSync(cacheEntryPath(home, hub.url, preset), recordedPath(entry));
  rmSync(home, { recursive: true });
  const [input, , ids] = suite.cases.findLast(([, options, ids]) => ids && Object.keys(options).length === 0);
  return { entry, preset, options, input, ids };
});
