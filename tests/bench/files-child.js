// The library's side of a row of files.js. It prints the seconds that the call took.
import { createReadStream, statSync } from "node:fs";
import { loadTokenizer } from "scitok";
import { timed } from "./report.js";

const [job, model, file] = process.argv.slice(2);

/** The bases of a FASTA file with one record, upper-cased as the command has them, with no second copy in memory. */
async function readBases() {
  const bases = Buffer.allocUnsafe(statSync(file).size);
  let size = 0;
  for await (const text of createReadStream(file, "latin1"))
    size += bases.write(text.replace(/^>.*|\n/g, "").toUpperCase(), size, "latin1");
  return bases.subarray(0, size);
}

const tokenizer = await loadTokenizer(model, { onWarning() {} });
const bases = await readBases();
const jobs = {
  encode() {
    const text = bases.toString();
    // The engine's code is compiled for speed only once it has run.
    for (let round = 0; round < 3; round++) tokenizer.encode(text.slice(0, 1e6));
    return timed(() => tokenizer.encode(text));
  },
  windows: () =>
    timed(() => {
      let covered = 0;
      for (const { end } of tokenizer.encodeWindows(bases)) covered = end;
      if (covered !== bases.length) throw new Error(`the windows end at ${covered} of ${bases.length}`);
    }),
};
console.log((await jobs[job]())[1] / 1000);
