import { loadTokenizer } from "scitok";

const loading = loadTokenizer("esm2");
self.onmessage = async ({ data }) => {
  const ids = (await loading).encode(data);
  self.postMessage(ids, [ids.buffer]);
};
