// What browser.test.js bundles and runs in a browser.
import { loadCellTokenizer, readCells } from "scitok/cells";

const filesOf = (contents) => Object.entries(contents).map(([name, bytes]) => new File([new Uint8Array(bytes)], name));

globalThis.encode = async (dictionaries, contents, options) => {
  const from = Object.fromEntries(filesOf(dictionaries).map((file) => [file.name, file]));
  const tokenizer = await loadCellTokenizer("geneformer-v2", { from });
  const rows = [];
  for await (const cell of readCells(filesOf(contents), options)) rows.push([...tokenizer.encode(cell).ids]);
  return rows;
};

postMessage("ready");
