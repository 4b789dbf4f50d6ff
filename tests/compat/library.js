// Calls a build's library as a program would, and gives what such a program relies on, by the name of each call.
import { createRequire } from "node:module";
import path from "node:path";
import { filesOf } from "../support/fixtures.js";
import { FILES } from "./files.js";

/** For each kind: an input that the model reads whole, one that it may not, and one as it is pasted. */
const INPUTS = {
  dna: ["ACGTACGTTGCAGGCTAACCGT", "ACGTACNNGGTACGTxAC", "1 acgtac gtugca"],
  rna: ["ACGUACGUUGCAGGCUAACCGU", "ACGUACNNGGUACGUxAC", "1 acguac gutgca"],
  protein: ["MKTAYIAKQRQISFVK", "MKTJJAYUIAkq", "1 mktay iakqr"],
  molecule: ["CC(=O)Oc1ccccc1C(=O)[O-]", "CC[Xx]C?l é"],
  text: ["the kinase binds <mol>CCO</mol> at 3.5", " é蛋😀  <protein>MKJ</protein>\n"],
  expression: [
    [0, 0.5, 1, 1.5, 2, 0.25, 0.75, 1.25],
    [1, NaN, -5, 1e3],
  ],
};

const OPTIONS = [
  { addSpecialTokens: false },
  { maxLength: 4 },
  { maxLength: 4, truncationSide: "left" },
  { maxLength: 4, truncation: false },
  { maxLength: 32, padding: "max_length" },
  { maxLength: 32, padding: "max_length", paddingSide: "left", padId: 1 },
  { mask: [1, 6] },
  { unit: "tpm" },
  { prependBos: false, appendEos: true },
  { maxLength: -1 },
  { misspelt: true },
];

const plain = (value) =>
  JSON.parse(
    JSON.stringify(value ?? null, (_, part) =>
      ArrayBuffer.isView(part)
        ? `${part.constructor.name} ${part.join(" ")}`
        : typeof part === "number" && !Number.isFinite(part)
          ? String(part)
          : part,
    ),
  );

async function outcomesOf(calls) {
  const outcomes = {};
  for (const [name, call] of Object.entries(calls)) {
    try {
      outcomes[name] = plain(await call());
    } catch (error) {
      outcomes[name] = { throws: error.name, code: error.code ?? null, offset: error.offset ?? null };
    }
  }
  return outcomes;
}

const entryPoint = (checkout, name) => createRequire(path.join(checkout, "package.json"))(name);

function inspection(tokenizer, input, options) {
  const { ids, tokens, offsets, notices } = tokenizer.inspect(input, options);
  // The release did not know that BulkRNABert takes a fixed number of genes.
  const isKnown = ({ start, end }) => tokenizer.kind !== "expression" || (end > start && end - start < input.length);
  const ranges = notices.filter(isKnown).map(({ code, start, end }) => `${code} ${start} ${end}`);
  return { ids, tokens: tokens.join(" "), offsets, notices: ranges };
}

function tokenizerCalls(tokenizer, everyOption) {
  const { kind, vocabSize, maxLength, specialIds, binEdges } = tokenizer;
  const [whole, lossy, pasted] = INPUTS[kind];
  const rows = [whole.slice(0, 7), whole.slice(0, 3)];
  const isText = kind !== "expression";
  const calls = {
    facts: () => ({ kind, vocabSize, maxLength, specialIds, binEdges }),
    inspect: () => inspection(tokenizer, whole),
    "inspect, lossy": () => inspection(tokenizer, lossy),
    strict: () => tokenizer.encode(lossy, { strict: true }),
    decode: () => [false, true].map((keep) => tokenizer.decode(tokenizer.encode(whole), { keepSpecialTokens: keep })),
    encodeTensors: () => tokenizer.encodeTensors(rows, { padId: specialIds.pad ?? 0 }),
  };
  if (!isText) delete calls.strict;
  if (!everyOption) return calls;
  class Tensor {
    constructor(...parts) {
      this.parts = parts;
    }
  }
  return {
    ...calls,
    ...Object.fromEntries(OPTIONS.map((options) => [JSON.stringify(options), () => tokenizer.encode(whole, options)])),
    ...(pasted && { clean: () => inspection(tokenizer, pasted, { clean: true }) }),
    ...(isText && {
      bytes: () => inspection(tokenizer, Buffer.from(lossy)),
      truncated: () => inspection(tokenizer, whole, { maxLength: 4 }),
      "bad tags": () => tokenizer.encode("<mol>C</protein>"),
    }),
    empty: () => tokenizer.encode(whole.slice(0, 0)),
    "wrong type": () => tokenizer.encode(5),
    encodeBatch: () => tokenizer.encodeBatch(rows),
    "encodeBatch, padded": () => tokenizer.encodeBatch(rows, { padding: true }),
    "encodeTensors, own class": () => tokenizer.encodeTensors(rows, { Tensor, padId: 0 }).input_ids,
    encodeWindows: () => [...tokenizer.encodeWindows(whole, { maxLength: 8, stride: 1 })],
    "encodeWindows, bare": () => [...tokenizer.encodeWindows(whole, { maxLength: 12, addSpecialTokens: false })],
    "decode, 64 bits": () => tokenizer.decode(BigInt64Array.from(tokenizer.encode(whole), BigInt)),
    "decode, no such id": () => tokenizer.decode([vocabSize + 1000]),
    lookUp: () => [tokenizer.idToToken(5), tokenizer.tokenToId(tokenizer.idToToken(5)), tokenizer.tokenToId("none")],
    disposed: () => (tokenizer.dispose(), tokenizer.encode(whole)),
  };
}

/** `model` is `{ preset?, options?, files?, everyOption }`, with files as the fixtures' suites give them. */
export async function observeModel(checkout, model) {
  const { loadTokenizer } = entryPoint(checkout, "scitok");
  const files = model.files && filesOf(model);
  const options = { onWarning() {}, ...model.options, ...(model.preset && files && { from: files }) };
  return outcomesOf(tokenizerCalls(await loadTokenizer(model.preset ?? files, options), model.everyOption));
}

/** The exports, failures to load, and the readers. */
export function observePackage(checkout) {
  const { listPresets, loadTokenizer } = entryPoint(checkout, "scitok");
  const { readExpression, readRecords } = entryPoint(checkout, "scitok/io");
  const exportsOf = (name) => () =>
    Object.fromEntries(Object.entries(entryPoint(checkout, name)).map(([key, value]) => [key, typeof value]));
  const read = (reader, file, options) => async () => {
    const items = [];
    for await (const item of reader(new Blob([FILES[file]]), options)) items.push(item);
    return items;
  };
  const warnings = async (source, input) => {
    const codes = [];
    (await loadTokenizer(source, { onWarning: ({ code }) => codes.push(code) })).encode(input);
    return codes;
  };
  const vocabulary = { "vocab.txt": "[PAD]\n[UNK]\n[CLS]\n[SEP]\n[MASK]\na\nc\ng\nt\n" };
  return outcomesOf({
    ...Object.fromEntries(["scitok", "scitok/slim", "scitok/io"].map((name) => [name, exportsOf(name)])),
    listPresets: () =>
      Object.fromEntries(listPresets().map(({ name, kind, needsFiles }) => [name, { kind, needsFiles }])),
    onWarning: () => warnings("esm2", "JJJJMK"),
    async onProgress() {
      const reports = [];
      await loadTokenizer(vocabulary, { onProgress: (report) => reports.push(report), onWarning() {} });
      return reports;
    },
    kind: async () => (await loadTokenizer(vocabulary, { kind: "protein", onWarning() {} })).kind,
    signal: () => loadTokenizer("esm2", { signal: AbortSignal.abort() }),
    "an option out of range": () => loadTokenizer("nucel", { k: 99 }),
    "another preset's option": () => loadTokenizer("esm2", { bins: 3 }),
    "no such folder": () => loadTokenizer("./no-such-folder"),
    "no files": () => loadTokenizer({}),
    "a cut file": () => loadTokenizer({ "tokenizer.json": '{"model":' }),
    ...Object.fromEntries(
      ["dna.fa", "dna.fa.gz", "reads.fq", "cut.fq", "gene.gb", "molecules.smi", "lines.txt", "proteins.csv"].map(
        (file) => [`readRecords ${file}`, read(readRecords, file)],
      ),
    ),
    "readRecords keepCase": read(readRecords, "dna.fa", { keepCase: true }),
    "readRecords format": read(readRecords, "molecules.smi", { format: "lines" }),
    "readRecords column": read(readRecords, "chains.tsv", { column: "LIGHT" }),
    readExpression: read(readExpression, "tpm.tsv"),
    "readExpression genes": read(readExpression, "tpm.tsv", { genes: FILES["genes.txt"].trim().split("\n") }),
    "readExpression column": read(readExpression, "tpm.tsv", { column: "lung" }),
    "readExpression samples": read(readExpression, "tpm.tsv", { samples: "rows" }),
  });
}
