// scitok/outputs under onnxruntime and scitok/transformers under transformers.js, held against PyTorch.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { before, describe, test } from "node:test";
import * as ort from "onnxruntime-web";
import { loadTokenizer } from "../../js/dist/index.js";
import { embed, scanMutations } from "../../js/dist/outputs/index.js";
import { forTransformers } from "../../js/dist/transformers/index.js";
import { openBrowser, pathOf } from "./browser.js";
import { assertClose, RECORDED } from "./recorded.js";
import { tryOutputs, tryPipelines } from "./trials.js";

const require = createRequire(import.meta.url);

async function inNode() {
  // transformers.js takes this in place of onnxruntime-node, which is a large native download.
  globalThis[Symbol.for("onnxruntime")] = ort;
  ort.env.wasm.numThreads = 1;
  ort.env.wasm.wasmPaths = import.meta.resolve("./node_modules/onnxruntime-web/dist/");
  const scitok = { loadTokenizer, embed, scanMutations, forTransformers };
  return {
    ...(await tryOutputs(scitok, ort, pathOf("models/esm2/onnx/model.onnx"), RECORDED)),
    ...(await tryPipelines(scitok, require("@huggingface/transformers"), pathOf("models"), "auto")),
  };
}

async function inChromium() {
  const browser = await openBrowser();
  const tryAll = async (recorded) => {
    const names = ["/trials.js", "onnxruntime-web", "@huggingface/transformers"];
    const entries = ["scitok", "scitok/outputs", "scitok/transformers"];
    const [trials, ort, hf, ...parts] = await Promise.all([...names, ...entries].map((name) => import(name)));
    const scitok = Object.assign({}, ...parts);
    ort.env.wasm.wasmPaths = "/ort/";
    return {
      ...(await trials.tryOutputs(scitok, ort, "/models/esm2/onnx/model.onnx", recorded)),
      ...(await trials.tryPipelines(scitok, hf, "/models/", "wasm")),
    };
  };
  return browser.withPage((page) => page.evaluate(tryAll, RECORDED)).finally(browser.close);
}

const { states, means, windowed, long } = RECORDED;
const WIDTH = 4;
/** The generator's head is wider than HyenaDNA's vocabulary, and gives the id 12 once. */
const basesOf = (ids) => ids.map((id) => "ACGTN"[id - 7] ?? "").join("");

for (const [place, tryAll] of Object.entries({ Node: inNode, Chromium: inChromium })) {
  describe(`in ${place}`, () => {
    let got;
    before(async () => (got = await tryAll()));

    test("a sequence's embedding is the mean over its own tokens", () => {
      assert.deepEqual(got.means[0].dims, [WIDTH]);
      assertClose(got.means[0].data, means.MKTAY);
      assertClose(got.means[1].data, means.MA);
    });

    test("each letter has its token's vector", () => {
      assert.deepEqual(got.positions[0].dims, [5, WIDTH]);
      assertClose(got.positions[0].data, states.MKTAY.slice(WIDTH, -WIDTH));
      assertClose(got.positions[1].data, states.MA.slice(WIDTH, -WIDTH));
    });

    test("past the limit, a letter's vector is from the window in which it is most central", () => {
      const { data, dims } = got.positions[2];
      assert.deepEqual(dims, [long.protein.length, WIDTH]);
      assertClose(
        long.at.flatMap((position) => data.slice(WIDTH * position, WIDTH * (position + 1))),
        long.positions,
      );
      assertClose(got.windowedPositions.data, windowed.positions);
      assertClose(got.windowedMean.data, windowed.mean);
    });

    test("a scan gives differences of log-probabilities", () => {
      assertClose(got.scan, RECORDED.scan);
      assertClose(got.windowedScan, windowed.scan);
    });

    test("feature extraction", () => {
      assertClose(got.features[0].flat(), states.MKTAY);
      assertClose(got.features[1].slice(0, 4).flat(), states.MA);
    });

    test("fill-mask", () => {
      const [{ token_str, sequence, score }] = got.filled[0];
      const { token } = RECORDED.filled;
      assert.deepEqual([token_str, sequence], [token, `MK${token}AY`]);
      assertClose([score], [RECORDED.filled.score]);
    });

    test("token classification", () => {
      assert.deepEqual(
        got.labels.map((tokens) => tokens.map(({ word, entity }) => [word, entity])),
        Object.entries(RECORDED.labels).map(([protein, ids]) => ids.map((id, i) => [protein[i], `LABEL_${id}`])),
      );
    });

    test("text classification", () => {
      assertClose(
        got.classes.map(({ label, score }) => (label === "yes" ? score : 1 - score)),
        Object.values(RECORDED.soluble),
      );
    });

    test("generation from open prompts that are padded on the left, and TextStreamer", () => {
      const [first, second] = Object.values(RECORDED.generated).map(basesOf);
      assert.deepEqual(got.generated, [[{ generated_text: first }], [{ generated_text: second }]]);
      assert.deepEqual(got.continued, [{ generated_text: second.slice("GA".length) }]);
      assert.equal(got.streamed.join(""), first);
    });
  });
}

test("the types of both runtimes need no cast", () => {
  const tsc = pathOf("../../node_modules/typescript/bin/tsc");
  const { status, stdout } = spawnSync(process.execPath, [tsc, "--project", pathOf(".")], { encoding: "utf8" });
  assert.deepEqual([status, stdout], [0, ""]);
});
