import { env, InferenceSession, Tensor } from "onnxruntime-web/wasm";
import wasm from "onnxruntime-web/ort-wasm-simd-threaded.wasm?url";
import { loadTokenizer } from "scitok/builtin";
import { scanMutations } from "scitok/outputs";
import { heatMap } from "./heat-map.js";

env.wasm.wasmPaths = { wasm };

const form = document.querySelector("form");
const status = document.querySelector("[role=status]");
const map = document.querySelector("#map");
const { model, protein, scan, stop } = form.elements;

async function showScan(signal) {
  // A pasted FASTA record has a title. `clean` sees to case, numbering and line ends.
  const sequence = protein.value.replace(/^\s*>.*/, "");
  const esm = await loadTokenizer("esm2");
  const { tokens } = esm.inspect(sequence, { clean: true, addSpecialTokens: false, maxLength: Infinity });
  if (tokens.length === 0) throw new Error("Paste a protein first.");

  const session = await InferenceSession.create(await model.files[0].arrayBuffer());
  const run = async (tensors) => (await session.run(tensors)).logits;
  const onProgress = ({ done, total }) => (status.textContent = `Scored ${done} of ${total} residues.`);
  try {
    const result = await scanMutations(esm, run, sequence, { Tensor, clean: true, strict: true, signal, onProgress });
    map.replaceChildren(heatMap(tokens, result));
    status.textContent = "Red is less likely than the protein's own residue, and blue is more likely.";
  } finally {
    await session.release();
  }
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const controller = new AbortController();
  stop.onclick = () => controller.abort(new Error("Stopped."));
  [scan.disabled, stop.disabled] = [true, false];
  map.replaceChildren();
  status.textContent = "Loading the model…";
  await showScan(controller.signal).catch((error) => (status.textContent = error.message));
  [scan.disabled, stop.disabled] = [false, true];
});
