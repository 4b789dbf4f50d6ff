// What the tests in tests/browser run in a Web Worker.
import { readExpression, readRecords, readRegions } from "scitok/io";

/** The items, or the error as a string. */
async function outcome(items, plain) {
  const all = [];
  try {
    for await (const item of items) all.push(plain(item));
    return all;
  } catch ({ name, code, message }) {
    return `${name} ${code} ${message}`;
  }
}

function sourceOf(base64, cuts) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  if (!cuts) return new File([bytes], "file.gz");
  return new ReadableStream({
    start(stream) {
      let start = 0;
      for (const end of [...cuts, bytes.length]) stream.enqueue(bytes.slice(start, (start = end)));
      stream.close();
    },
  });
}

globalThis.readRegions = readRegions;
globalThis.records = (source) => outcome(readRecords(source), ({ id, sequence }) => [id, sequence]);
globalThis.samples = (source) => outcome(readExpression(source), ({ id, values }) => [id, [...values]]);
globalThis.readAll = async (jobs, reader) => {
  const results = [];
  for (const [base64, cuts] of jobs) results.push(await globalThis[reader](sourceOf(base64, cuts)));
  return results;
};
postMessage("ready");
