import { isMainThread, parentPort, Worker } from "node:worker_threads";
import { loadTokenizer } from "scitok";

const esm = await loadTokenizer("esm2");
if (isMainThread) {
  new Worker(new URL(import.meta.url)).once("message", (ids) => console.log(ids.join(" ")));
} else {
  const ids = esm.encode("MKTAYIAKQR");
  parentPort.postMessage(ids, [ids.buffer]);
}
