// Touches every part of the package, since a minifier can break any one of them.
import { atomOffsets, loadTokenizer } from "scitok";
import { readExpression, readRecords } from "scitok/io";

async function all(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}

const gzipped = (text) => new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));

const REGEX_MODEL = JSON.stringify({
  normalizer: { type: "NFKC" },
  pre_tokenizer: { type: "Split", pattern: { Regex: "\\p{Lu}\\p{Ll}?|\\d+" }, behavior: "Isolated", invert: false },
  model: { type: "WordLevel", unk_token: "?", vocab: { "?": 0, Ca: 1, Cl: 2, 2: 3 } },
});

/** Gives JSON. The hub holds a text model as "lab/model". */
export async function tour(hubUrl) {
  const esm = await loadTokenizer("esm2", { onWarning() {} });
  const { tokens, offsets, notices } = esm.inspect("MJK");
  const warnings = [];
  const onWarning = ({ code }) => warnings.push(code);
  const results = {
    ids: esm.encode("MKTAYIAKQR"),
    inspected: [tokens, offsets, notices],
    decoded: esm.decode(esm.encode("mk 1", { clean: true })),
    tensors: esm.encodeTensors(["M", "MKT"]),
    windows: [...esm.encodeWindows("MKTAYIAKQR", { maxLength: 6, stride: 1 })],
    pair: esm.inspectBatch([{ input: "MK", pair: "TA" }])[0].positionToToken,
    variant: esm.encodeVariant("MKTAY", "K2A"),
    atoms: atomOffsets("CCl"),
    bins: (await loadTokenizer("binned")).encode([0, 0.5]),
    inHand: (await loadTokenizer({ "tokenizer.json": new Blob([REGEX_MODEL]) })).encode("CaCl₂"),
    hub: (await loadTokenizer("lab/model", { hubUrl, cache: false, onWarning })).encode("The kinase binds"),
    warnings,
    slip: await loadTokenizer("esm-2", { hubUrl }).catch((error) => [error.name, error.code, error.message]),
    fasta: await all(readRecords(gzipped(">one\nacgt\nAC\n>two\nGG\n"))),
    table: await all(readRecords(new Blob(['id,smiles\n"a,b",CCO\n']))),
    expression: await all(readExpression(new Blob(["gene\ts1\nENSG00000000003\t1.5\nENSG00000000005\t2\n"]))),
  };
  return JSON.stringify(results, (_, value) => (ArrayBuffer.isView(value) ? Array.from(value, Number) : value));
}
