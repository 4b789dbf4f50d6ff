// Runs us and the others on the same inputs, turn by turn, in Node or in a browser.
import { loadTokenizer } from "scitok";
import { figure, flat, median, table, timed } from "../report.js";
import { worksFor } from "./works.js";

const agree = (ours, theirs) =>
  ours.length === theirs.length &&
  ours.every((row, i) => row.length === theirs[i].length && row.every((id, j) => id === theirs[i][j]));

async function runWork({ name, target, rounds, inputFor, ours, others }, row) {
  const us = { encode: await ours(), speeds: [] };
  const rivals = others.map((other) => ({ ...other, speeds: [] }));
  for (let round = 0; round < rounds; round++) {
    const batch = inputFor(round);
    const bytes = batch.reduce((sum, input) => sum + (input.byteLength ?? input.length), 0);
    const turn = async ({ encode, speeds }) => {
      const [ids, ms] = await timed(() => encode(batch));
      speeds.push(bytes / ms / 1000);
      return ids;
    };
    const ids = await turn(us);
    for (const rival of rivals.filter(({ fault }) => !fault)) {
      try {
        rival.encode ??= await rival.start();
        const theirs = await turn(rival);
        if (!rival.givesNoIds && !agree(ids, theirs)) rival.fault = "wrong ids";
      } catch {
        rival.fault = "cannot run it";
      }
    }
  }

  const speedOf = ({ speeds }) => median(speeds.slice(1));
  // The first rival is the reference, unless it cannot run the work.
  if (rivals.find(({ fault }) => fault !== "cannot run it")?.fault)
    throw new Error(`${name}: our ids are not the reference's`);
  const ratio = speedOf(us) / Math.max(...rivals.filter(({ fault }) => !fault).map(speedOf));
  const field = rivals.map((rival) => `${rival.name} ${rival.fault ? `(${rival.fault})` : figure(speedOf(rival))}`);
  row(
    name,
    figure(speedOf(us)),
    figure(us.speeds[0]),
    field.join(", "),
    figure(ratio),
    `${target}${ratio < target ? " (missed)" : ""}`,
  );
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
