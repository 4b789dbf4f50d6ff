// npm run bench -- [FOLDER] [--chromium] [--only PATTERN] [--part race|ratios|inputs|memory]... [--beside CHECKOUT]
// FOLDER has real `inputs` and `models`, as corpus/real.js lists them. Without it, both are generated.
// CHECKOUT is another version, built. The rows of the library then run on both, in place of the usual parts.
// files.js, reference.js and page.js measure the command and the page, and are run on their own.
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { runBeside } from "./beside.js";
import { loadCorpus } from "./corpus/index.js";
import { measureInputs } from "./inputs.js";
import { measureMemory } from "./memory.js";
import { raceInChromium } from "./race/chromium.js";
import { raceInNode } from "./race/node.js";
import { measureRatios } from "./ratios.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    beside: { type: "string" },
    chromium: { type: "boolean" },
    only: { type: "string", default: "" },
    part: { type: "string", multiple: true, default: ["race", "ratios", "inputs", "memory"] },
  },
});
const [folder] = positionals;
const corpus = await loadCorpus(folder);

console.log(`${cpus()[0].model}, Node ${process.version}, ${folder ? "real" : "generated"} data and models`);
if (values.chromium) {
  await raceInChromium(corpus, values.only);
} else if (values.beside) {
  await runBeside(values.beside, corpus, values);
} else {
  if (values.part.includes("race")) await raceInNode(corpus, values.only);
  if (values.part.includes("ratios")) await measureRatios(corpus, values.only);
  if (values.part.includes("inputs")) await measureInputs(corpus, values.only);
  if (values.part.includes("memory")) measureMemory(corpus, values.only);
}
