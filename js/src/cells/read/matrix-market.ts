// Matrix Market's coordinate format. A file has many millions of lines, so plain ones are read as bytes.
import { toText } from "../../base/utf8.js";
import { counted, grouped, quoted } from "../../base/wording.js";
import { reject } from "../../io/faults.js";
import type { Entries } from "./regroup.js";

export interface MarketHeader {
  rows: number;
  columns: number;
  entries: number;
  /** The lines that it takes. */
  lines: number;
}

const LINE_FEED = 10;
const LONGEST_LINE = 2 ** 16;

/** `head` is the start of the file. */
export function headerOf(file: string, head: string): MarketHeader {
  const lines = head.split("\n");
  if (!/^\ufeff?%%MatrixMarket\s+matrix\s+coordinate\s+(integer|real|double)\s+general\s*$/i.test(lines[0] ?? ""))
    reject(
      { file, line: 1 },
      'this is not "%%MatrixMarket matrix coordinate integer general", nor the same with "real"',
    );
  const at = lines.findIndex((line, i) => i > 0 && !/^(%|\s*$)/.test(line));
  const [, rows, columns, entries] = /^\s*(\d+)\s+(\d+)\s+(\d+)\s*$/.exec(lines[at] ?? "") ?? [];
  if (entries === undefined) reject({ file }, "it does not state its numbers of rows, columns and entries");
  return { rows: Number(rows), columns: Number(columns), entries: Number(entries), lines: at + 1 };
}

class EntryParser {
  line = 0;
  total = 0;
  readonly #numbers = new Float64Array(3);

  constructor(
    readonly file: string,
    readonly header: MarketHeader,
  ) {}

  /** `bytes` ends in a line feed. Rows and columns count from 0 in the result. */
  parse(bytes: Uint8Array): { rows: Int32Array; columns: Int32Array; counts: Float64Array } {
    const most = Math.floor(bytes.length / 6);
    const [rows, columns, counts] = [new Int32Array(most), new Int32Array(most), new Float64Array(most)];
    const numbers = this.#numbers;
    const { header } = this;
    let size = 0;
    for (let start = 0, at = 0; start < bytes.length; start = ++at) {
      let isPlain = true;
      for (let field = 0; field < 3 && isPlain; field++) {
        if (field > 0) at++;
        const from = at;
        let value = 0;
        for (let digit; (digit = (bytes[at] as number) - 48) >= 0 && digit <= 9; at++) value = 10 * value + digit;
        numbers[field] = value;
        isPlain = at > from && at - from < 16 && bytes[at] === (field < 2 ? 32 : LINE_FEED);
      }
      if (!isPlain) at = bytes.indexOf(LINE_FEED, at);
      if (++this.line <= header.lines || (!isPlain && !this.#parseAny(bytes.subarray(start, at)))) continue;

      const row = (numbers[0] as number) - 1;
      const column = (numbers[1] as number) - 1;
      if (row >>> 0 !== row || row >= header.rows || column >>> 0 !== column || column >= header.columns)
        this.#fail(`row ${row + 1}, column ${column + 1} is outside its ${header.rows} by ${header.columns} matrix`);
      rows[size] = row;
      columns[size] = column;
      counts[size++] = numbers[2] as number;
    }
    this.total += size;
    return { rows: rows.subarray(0, size), columns: columns.subarray(0, size), counts: counts.subarray(0, size) };
  }

  /** Reads a line with decimals, exponents or other blanks. False if it is empty. */
  #parseAny(bytes: Uint8Array): boolean {
    const text = toText(bytes).trim();
    const words = text.split(/\s+/);
    if (text === "") return false;
    if (words.length !== 3 || !words.every((word) => /^[-+.\de]+$/i.test(word) && Number.isFinite(Number(word))))
      this.#fail(`${quoted(text, 40)} is not a row, a column and a count`);
    this.#numbers.set(words.map(Number));
    return true;
  }

  #fail(problem: string): never {
    reject({ file: this.file, line: this.line }, problem);
  }
}

export async function* entriesOf(
  file: string,
  chunks: AsyncIterable<Uint8Array>,
  header: MarketHeader,
  hasCellsInRows: boolean,
): AsyncGenerator<Entries> {
  const parser = new EntryParser(file, header);
  let rest = new Uint8Array();
  const parse = (chunk: Uint8Array): Entries => {
    const bytes = new Uint8Array(rest.length + chunk.length);
    bytes.set(rest);
    bytes.set(chunk, rest.length);
    const end = bytes.lastIndexOf(LINE_FEED) + 1;
    const { rows, columns, counts } = parser.parse(bytes.subarray(0, end));
    rest = bytes.subarray(end);
    if (rest.length > LONGEST_LINE) reject({ file, line: parser.line + 1 }, "this line is too long to be an entry");
    return hasCellsInRows ? { cells: rows, columns, counts } : { cells: columns, columns: rows, counts };
  };
  for await (const chunk of chunks) yield parse(chunk);
  yield parse(Uint8Array.of(LINE_FEED));
  if (parser.total !== header.entries) {
    const problem = `it has ${counted(parser.total, "count")}, and its header states ${grouped(header.entries)}`;
    reject({ file }, problem, parser.total < header.entries ? { advice: "it may be cut, so fetch it again" } : {});
  }
}
