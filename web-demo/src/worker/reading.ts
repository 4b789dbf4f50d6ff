// Turns files and pasted text into records and samples.
import { type ExpressionOptions, readExpression, readRecords, type RecordOptions } from "scitok/io";
import type { Tab } from "../catalog/tabs.js";
import { MAX_FILE_LENGTH, MAX_INPUT_LENGTH, MAX_RECORDS } from "../limits.js";
import { counted, grouped, shortened } from "../wording.js";
import { guessTab } from "./guess-tab.js";
import type { Contents, Entry, Hints } from "./types.js";

type Genes = readonly string[] | undefined;

async function collect(source: AsyncIterable<Entry>): Promise<Omit<Contents, "tab">> {
  const entries: Entry[] = [];
  let length = 0;
  for await (const entry of source) {
    if (entries.length === MAX_RECORDS) return { entries, isPartial: true };
    if (entry.input.length <= MAX_INPUT_LENGTH) entries.push(entry);
    else {
      const problem = `This record's length, ${grouped(entry.input.length)}, is over the page's limit of ${grouped(MAX_INPUT_LENGTH)}. The scitok command takes longer ones.`;
      entries.push({ id: entry.id, input: "", problem });
    }
    if ((length += entry.input.length) > MAX_FILE_LENGTH) return { entries, isPartial: true };
  }
  if (entries.length === 0) throw new Error("there is no record in it");
  return { entries, isPartial: false };
}

async function* records(file: Blob, options: RecordOptions): AsyncIterable<Entry> {
  for await (const { id, sequence } of readRecords(file, options)) yield { id, input: sequence };
}

const remarkOn = (genes: readonly string[], fate: string): string[] =>
  genes.length === 0
    ? []
    : [`${counted(genes.length, "gene")} of the list ${fate}: ${shortened(genes.slice(0, 20).join(", "), 70)}`];

async function* samples(file: Blob, options: ExpressionOptions): AsyncIterable<Entry> {
  for await (const { id, values, genes, missing, repeated } of readExpression(file, options)) {
    const remarks = [
      ...remarkOn(missing, "missing, and set to 0"),
      ...remarkOn(repeated, "repeated; the first counts"),
    ];
    yield { id, input: values, genes, remarks };
  }
}

/** Tries the reader that suits the open tab, and then the other. If both fail, the first one's reason is given. */
export async function readFile(file: File, tab: Tab, hints: Hints, genes: Genes): Promise<Contents> {
  const { format, column, samples: layout } = hints;
  const asRecords = async (): Promise<Contents> => {
    const found = await collect(records(file, { format, column }));
    return { ...found, tab: guessTab(found.entries, tab) };
  };
  const asSamples = async (): Promise<Contents> => ({
    ...(await collect(samples(file, { genes, column, samples: layout }))),
    tab: "expression",
  });
  if (format) return asRecords();
  if (layout) return asSamples();
  const [first, second] = tab === "expression" ? [asSamples, asRecords] : [asRecords, asSamples];
  try {
    return await first();
  } catch (reason) {
    return second().catch(() => Promise.reject(reason as Error));
  }
}

/** Numbers with no names. Among spaces or line ends, a comma inside a number could be a decimal one, and is refused. */
function bareNumbers(text: string): Float64Array | undefined {
  const list = text
    .trim()
    .replace(/^\[|\]$/g, "")
    .trim();
  const separator = /[\s;]/.test(list) ? /\s*[,;]\s+|,$|[\s;]+/ : /,/;
  const words = list.split(separator).filter(Boolean);
  const isNumber = (word: string): boolean => /^(?:[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|NaN?)$/i.test(word);
  return words.every(isNumber) ? Float64Array.from(words, Number) : undefined;
}

export async function readPasted(tab: Tab, text: string, genes: Genes): Promise<Contents> {
  const numbers = tab === "expression" && bareNumbers(text);
  if (numbers) return { tab, entries: [{ id: "", input: numbers }], isPartial: false };
  const file = new File([text], "pasted text");
  return { tab, ...(await collect(tab === "expression" ? samples(file, { genes }) : records(file, {}))) };
}

export async function readGeneList(file: File): Promise<string[]> {
  if (file.size > MAX_INPUT_LENGTH) throw new Error("this is too large for a list of genes");
  const genes = (await file.text())
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .filter(Boolean);
  if (genes.length === 0) throw new Error("there is no gene in it");
  const odd = genes.find((gene) => !/^[^\s,;>\p{Cc}\ufffd]+$/u.test(gene));
  if (odd !== undefined) throw new Error(`a gene list has one gene on each line, not “${shortened(odd, 40)}”`);
  return genes;
}
