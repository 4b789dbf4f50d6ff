// Only compiled. browser.test.js runs these entries.
import { loadTokenizer, type Tokenizer } from "scitok/builtin";
import { loadCellTokenizer, readCells } from "scitok/cells";
import { encodeRecords } from "scitok/io";
import { embed, type Run, scanMutations } from "scitok/outputs";
import { exportTokenizer, trainTokenizer } from "scitok/train";

const esm = await loadTokenizer("esm2");
const run: Run = ({ input_ids }) => ({ data: new Float32Array(), dims: [...input_ids.dims, 1] });
export const scores: Float32Array = (await scanMutations(esm, run, "MK")).scores;
export const vector: Float32Array | undefined = (await embed(esm, run, ["MK"]))[0]?.data;
for await (const { id, ids } of encodeRecords(esm, "proteins.fasta")) console.log(id.length, ids.length);

const trained: Tokenizer = await trainTokenizer("genome.fa", { vocabSize: 32 });
export const file: string = exportTokenizer(trained)["tokenizer.json"];

const geneformer = await loadCellTokenizer("geneformer-v2", { from: "./Geneformer" });
for await (const cell of readCells("cells.h5ad")) geneformer.encode(cell);

// @ts-expect-error: scitok/builtin takes no files.
await loadTokenizer({ "vocab.txt": "" });
// @ts-expect-error: a protein model takes text.
esm.encode([1, 2]);
// @ts-expect-error: there is no such model.
await loadCellTokenizer("geneformer");
