// Uses each entry beside the main one, on a tokenizer of scitok/builtin.
import { loadTokenizer } from "scitok/builtin";
import { encodeRecords } from "scitok/io";
import { embed } from "scitok/outputs";
import { exportTokenizer, trainTokenizer } from "scitok/train";
import { forTransformers } from "scitok/transformers";

class Tensor {
  constructor(type, data, dims) {
    Object.assign(this, { type, data, dims });
  }
}

/** A model whose one number for each token is its id. */
const run = ({ input_ids: { data, dims } }) => ({ data: Float32Array.from(data, Number), dims: [...dims, 1] });

const esm = await loadTokenizer("esm2");
const rows = [];
for await (const { ids } of encodeRecords(esm, new Blob([">one\nmk\nt\n"]))) rows.push(...ids);
const [embedding] = await embed(esm, run, ["MKTA"]);
const trained = await trainTokenizer(new Blob([">one\nGATTACAGATTACA\n"]), { vocabSize: 32 });

export const shown = [
  rows,
  forTransformers(esm, { Tensor })("MK").input_ids.data,
  embedding.data,
  trained.inspect("GATTACA").tokens,
  Object.keys(exportTokenizer(trained)),
].join(" ");
if (globalThis.document) document.body.textContent = shown;
