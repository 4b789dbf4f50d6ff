// The library's rows on this checkout and on another, by turns in one process, to see what a change has cost.
import { createRequire } from "node:module";
import path from "node:path";
import * as scitok from "scitok";
import { casesFor, repeatedTo, unlessRefused } from "./inputs.js";
import { worksFor } from "./race/works.js";
import { canLoad, ratiosFor, ROUNDS, start } from "./ratios.js";
import { digestOf, figure, flat, rotated, table } from "./report.js";
import { summarize, takeTurns } from "./turns.js";

/** A tenth more time. */
const SLOWEST = 1 / 1.1;
// With 20 rounds, a checkout beside a copy of itself differs by up to a sixth.
const ENOUGH = { rounds: 200, ms: 2000 };

// A row is `{ name, rounds, start(library) }`, where `start` gives a side for `takeTurns`.

function raceRows(corpus) {
  const works = worksFor(corpus, []).filter(({ name }, i, all) => name !== all[i - 1]?.name);
  const files = { "tokenizer.json": corpus.models.naturelm1b.files["tokenizer.json"] };
  const residues = corpus.proteins.join("");
  const peptides = {
    source: "esm2",
    inputFor: (round) => Array.from({ length: 20_000 }, (_, i) => flat(residues.substr(60 * i + round, 60))),
    call: (tokenizer, inputs) => inputs.map((input) => tokenizer.encode(input)),
  };
  return [
    ...works.map(({ name, rounds, inputFor, ours }) => ({
      name,
      rounds,
      start: async ({ loadTokenizer }) => ({ inputFor, run: await ours(loadTokenizer) }),
    })),
    { name: "20,000 peptides, one call each", rounds: 21, start: (library) => start(library, peptides) },
    {
      name: "loading NatureLM 1B's tokenizer.json",
      rounds: 21,
      start: ({ loadTokenizer }) => ({
        inputFor: () => files,
        run: async (input) => (await loadTokenizer(input, { onWarning() {} })).dispose() ?? [],
      }),
    },
  ];
}

const ratioRows = (corpus, other) =>
  ratiosFor(corpus)
    .filter(([, , , side]) => !side.entry && canLoad(other, side))
    .map(([word, , , side]) => ({
      name: `the first side of the ratio "${word}"`,
      rounds: ROUNDS,
      start: (library) => start(library, side),
    }));

const inputRows = (corpus) =>
  casesFor(corpus).flatMap(([name, [source, options], inputs]) =>
    Object.entries(inputs).flatMap(([kind, unit]) =>
      ["encode", "inspect"].map((method) => ({
        name: `${name}, 1 MB of ${kind}, ${method}`,
        rounds: 21,
        start(library) {
          const text = repeatedTo(1e6, unit);
          const inputFor = (round) => rotated(text, 1009 * round);
          return start(library, { source, options, inputFor, call: (tokenizer, input) => tokenizer[method](input) });
        },
      })),
    ),
  );

async function digestOfFirstRound({ run, inputFor }) {
  const result = await run(inputFor(0));
  return digestOf(Array.isArray(result) ? result : [result.ids ?? result]);
}

async function timesOf({ name, rounds, start }, libraries) {
  const sides = [await start(libraries[0]), await start(libraries[1])];
  if ((await digestOfFirstRound(sides[0])) !== (await digestOfFirstRound(sides[1])))
    throw new Error(`${name}: the two give different ids`);
  return takeTurns(sides, rounds);
}

export async function runBeside(checkout, corpus, { part, only }) {
  const other = createRequire(path.resolve(checkout, "package.json"))("scitok");
  const parts = { race: raceRows, ratios: ratioRows, inputs: inputRows };
  const rows = part.flatMap((name) => parts[name]?.(corpus, other) ?? []);
  const print = table("Work", "ms", "The other, ms", "Our speed over the other's");
  for (const row of rows.filter(({ name }) => new RegExp(only, "i").test(name))) {
    const { run, inputFor } = await row.start(scitok);
    if (!(await unlessRefused(() => run(inputFor(0))))) {
      print(row.name, "refused", "", "");
      continue;
    }
    const times = [];
    // A model with a cache has few rounds of new input, and then starts afresh. Each checkout is started first as often.
    while (times.length < ENOUGH.rounds && times.flat().reduce((sum, ms) => sum + ms, 0) < ENOUGH.ms) {
      times.push(...(await timesOf(row, [scitok, other])));
      times.push(...(await timesOf(row, [other, scitok])).map((pair) => pair.reverse()));
    }
    const { ms, ratio } = summarize(times);
    print(row.name, ...ms.map(figure), `${figure(ratio)}${ratio < SLOWEST ? " (slower)" : ""}`);
  }
}
