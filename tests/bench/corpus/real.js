import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";

export function realCorpus(folder) {
  const lines = (name) => {
    const bytes = readFileSync(path.join(folder, "inputs", name));
    return (name.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString().trim().split(/\r?\n/);
  };
  const fasta = (name) => {
    const records = [];
    for (const line of lines(name)) {
      if (line.startsWith(">")) records.push([line.slice(1)]);
      else records.at(-1).push(line);
    }
    return records.map(([header, ...rest]) => ({ header, sequence: rest.join("") }));
  };
  const files = (name) => {
    const model = path.join(folder, "models", name);
    return Object.fromEntries(readdirSync(model).map((file) => [file, readFileSync(path.join(model, file))]));
  };

  const proteome = fasta("protein/ecoli_K12_uniprot.fasta");
  return {
    genome: fasta("dna/ecoli_K12_W3110.fa.gz")[0].sequence,
    softMasked: fasta("dna/dog_canFam3_softmasked_N.fa")[0].sequence,
    proteins: proteome.map(({ sequence }) => sequence),
    headers: proteome.map(({ header }) => header),
    molecules: lines("smiles/hiv_first5000.smi").map((line) => line.split(/\s/)[0]),
    samples: lines("expression/tcga_sample.csv")
      .slice(1)
      .map((line) =>
        line
          .split(",")
          .slice(0, -1)
          .map((tpm) => Math.log10(1 + Number(tpm))),
      ),
    models: {
      esm2: { files: files("esm2"), base: files("esm2-nvidia-fast") },
      molformer: { files: files("molformer") },
      dnabert2: { files: files("dnabert2") },
      protgpt2: { files: files("protgpt2") },
      naturelm8x7b: { files: files("naturelm-8x7b"), base: files("mixtral-8x7b") },
      galactica: { files: files("galactica") },
      naturelm1b: { files: files("naturelm-1b") },
    },
  };
}
