// Runs us and the others on the same inputs, in Node or in a browser.
import { loadTokenizer } from "scitok";
import { digestOf, figure, flat, median, table, timed } from "../report.js";
import { worksFor } from "./works.js";

/** Each runs all its rounds in a row. Turn by turn, a call of a few milliseconds pays for the others' garbage. */
async function runRounds(start, { rounds, inputFor }) {
  const encode = await start();
  const [speeds, digests] = [[], []];
  for (let round = 0; round < rounds; round++) {
    const batch = inputFor(round);
    const bytes = batch.reduce((sum, input) => sum + (input.byteLength ?? input.length), 0);
    const [ids, ms] = await timed(() => encode(batch));
    speeds.push(bytes / ms / 1000);
    digests.push(digestOf(ids));
  }
  return { first: speeds[0], speed: median(speeds.slice(1)), ids: digests.join() };
}

async function runWork(work, row) {
  const { name, target } = work;
  const us = await runRounds(() => work.ours(loadTokenizer), work);
  const rivals = [];
  for (const other of work.others) {
    const rival = await runRounds(other.start, work).catch(() => ({ fault: "cannot run it" }));
    if (!rival.fault && !other.givesNoIds && rival.ids !== us.ids) rival.fault = "wrong ids";
    rivals.push({ name: other.name, ...rival });
  }

  // The first rival is the reference, unless it cannot run the work.
  if (rivals.find(({ fault }) => fault !== "cannot run it")?.fault)
    throw new Error(`${name}: our ids are not the reference's`);
  const ratio = us.speed / Math.max(...rivals.filter(({ fault }) => !fault).map(({ speed }) => speed));
  const field = rivals.map((rival) => `${rival.name} ${rival.fault ? `(${rival.fault})` : figure(rival.speed)}`);
  const verdict = `${target}${ratio < target ? " (missed)" : ""}`;
  row(name, figure(us.speed), figure(us.first), field.join(", "), figure(ratio), verdict);
}

async function raceLoading(files, peers) {
  const loaders = [{ name: "scitok", load: loadTokenizer }, ...peers].map((loader) => ({ ...loader, times: [] }));
  for (let round = 0; round < 3; round++) {
    for (const { load, times } of loaders) times.push((await timed(() => load(files)))[1]);
  }
  const size = figure(files["tokenizer.json"].length / 1e6);
  table(`Loading a ${size} MB tokenizer.json`, ...loaders.map(({ name }) => name))(
    "ms",
    ...loaders.map(({ times }) => figure(median(times))),
  );
}

async function timePeptide(proteins) {
  const esm2 = await loadTokenizer("esm2");
  const residues = proteins.join("");
  const times = [];
  for (let round = 0; round < 9; round++) {
    const peptides = Array.from({ length: 20_000 }, (_, i) => flat(residues.substr(60 * i + round, 60)));
    const [, ms] = await timed(() => peptides.forEach((peptide) => esm2.encode(peptide)));
    times.push((1000 * ms) / peptides.length);
  }
  console.log(`\nOne encode of a 60-residue peptide: ${figure(median(times))} µs`);
}

export async function race(corpus, peers, only) {
  const isWanted = (name) => new RegExp(only, "i").test(name);
  const row = table("Work", "scitok, MB/s", "First round", "Others, MB/s", "Times the fastest", "Target");
  for (const work of worksFor(corpus, peers)) if (isWanted(work.name)) await runWork(work, row);
  if (isWanted("loading"))
    await raceLoading({ "tokenizer.json": corpus.models.naturelm1b.files["tokenizer.json"] }, peers);
  if (isWanted("peptide")) await timePeptide(corpus.proteins);
}
