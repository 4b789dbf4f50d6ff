// What browser.test.js bundles and runs as a Web Worker.
import { exportTokenizer, trainTokenizer } from "scitok/train";

globalThis.train = async (fasta, vocabSize) =>
  exportTokenizer(await trainTokenizer(new File([fasta], "genome.fa"), { vocabSize }));

globalThis.trainUntilMessage = async (sequence) => {
  const controller = new AbortController();
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => controller.abort();
  const onProgress = ({ phase }) => phase === "merging" && port2.postMessage("stop");
  const records = Array(200).fill({ sequence });
  return trainTokenizer(records, { vocabSize: 4096, signal: controller.signal, onProgress }).catch(({ name }) => name);
};

postMessage("ready");
