// Runs the fuzz targets. By default each makes a few seconds' worth of seeded runs.
//   npm run fuzz -- [--seconds N] [TARGET...]
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { build, configureNative, nativeBuild, nativeEnvironment } from "../../scripts/cmake.js";
import { run } from "../../scripts/run.js";
import { RULES, SEEDS, WORDS_TO_SPLICE } from "./seeds.js";

const QUICK_RUNS = {
  model_files: 2000,
  sentencepiece: 500,
  token_lists: 1500,
  sequence_files: 20000,
  encode_decode: 20000,
};
const { values, positionals } = parseArgs({ allowPositionals: true, options: { seconds: { type: "string" } } });

configureNative();
build(nativeBuild);
const rules = path.join(nativeBuild, "rules.jsonl");
writeFileSync(rules, RULES.map((rule) => `${JSON.stringify(rule)}\n`).join(""));
for (const target of positionals.length > 0 ? positionals : Object.keys(SEEDS)) {
  const folder = path.join(nativeBuild, "fuzz", target);
  const corpus = path.join(folder, "corpus");
  rmSync(corpus, { recursive: true, force: true });
  mkdirSync(corpus, { recursive: true });
  SEEDS[target].forEach((seed, i) => writeFileSync(path.join(corpus, `seed-${i}`), seed));
  const dictionary = path.join(folder, "dictionary");
  writeFileSync(
    dictionary,
    WORDS_TO_SPLICE.map((word) => `"${Buffer.from(word).toString("hex").replace(/../g, "\\x$&")}"\n`).join(""),
  );

  const extent = values.seconds ? [`-max_total_time=${values.seconds}`] : ["-seed=1", `-runs=${QUICK_RUNS[target]}`];
  console.log(`Fuzzing ${target}`);
  run(
    path.join(nativeBuild, "tests", "cpp", `fuzz_${target}`),
    [
      ...extent,
      "-verbosity=0",
      "-print_funcs=0",
      "-print_final_stats=1",
      "-timeout=60",
      "-rss_limit_mb=4096",
      `-dict=${dictionary}`,
      `-artifact_prefix=${folder}/`,
      corpus,
    ],
    { env: { ...nativeEnvironment(), SCITOK_RULES: rules } },
  );
}
