import { listPresets, type LoadOptions, loadTokenizer, type Notice, ScitokError, type Tokenizer } from "scitok";
import { init, loadTokenizer as loadSlim } from "scitok/slim";
import { readExpression, readRecords, type SequenceRecord } from "scitok/io";

const options: LoadOptions = { onProgress: ({ loaded, total }) => loaded / (total ?? Infinity) };
const esm = await loadTokenizer("esm2", options);
const ids: Int32Array = esm.encode("MKTAYIAKQR", { truncation: true });
console.log(ids.join(" "));

export async function neverRun(): Promise<unknown[]> {
  await init((await import("scitok/scitok.wasm")).default);
  const rna = await loadSlim("bulkrnabert");
  const folder: Tokenizer = await loadTokenizer({ "vocab.txt": new Blob([]) });
  const notices: Notice[] = folder.inspect("A").notices;
  const data: BigInt64Array = rna.encodeTensors([new Float32Array(2)]).input_ids.data;
  const records: AsyncIterable<SequenceRecord> = readRecords(new Response(""), { format: "fasta" });
  for await (const { values } of readExpression("table.csv")) rna.encode(values);
  // @ts-expect-error: a protein model takes text.
  esm.encode([1, 2]);
  // @ts-expect-error: an expression model takes numbers.
  rna.encode("ACGT");
  // @ts-expect-error: there is no such option.
  esm.encode("M", { max_length: 3 });
  return [records, notices, data, listPresets()[0]?.kind, new ScitokError("limit", "").code];
}
