import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

import { kitoken, nativeTokenizers, transformersJs, webTokenizers } from "./peers.js";
import { race } from "./race.js";

const require = createRequire(new URL("../peers/", import.meta.url));

/** For a package that calls itself an ES module, and is not one. */
function requireAsCommonJs(name) {
  const file = require.resolve(name);
  const scope = { exports: {}, module: {}, require, __filename: file, __dirname: path.dirname(file) };
  new Function(...Object.keys(scope), readFileSync(file, "utf8"))(...Object.values(scope));
  return scope.exports;
}

export async function raceInNode(corpus, only) {
  process.env.RAYON_NUM_THREADS = "1";
  const peers = [
    nativeTokenizers(require("tokenizers")),
    transformersJs(require("@huggingface/tokenizers")),
    webTokenizers(requireAsCommonJs("@mlc-ai/web-tokenizers")),
    kitoken(require("kitoken/node")),
  ];
  await race(corpus, peers, only);
}
