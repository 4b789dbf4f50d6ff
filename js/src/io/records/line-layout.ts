// The layouts with a record on each line, and what is refused in their place.
import { option, phrase } from "../../base/phrase.js";
import type { Kind } from "../../base/types.js";
import { quoted } from "../../base/wording.js";
import { type Place, reject } from "../faults.js";
import { rejectBed } from "../other-formats.js";
import { isBlankOrComment, type Text } from "../text/lines.js";
import { rejectQuote } from "../text/rows.js";
import { DELIMITERS, mostly, sampleTables } from "../text/table.js";
import { appraise } from "./choice.js";
import { type CellKind, Naming, namesSequences, namingOf } from "./evidence.js";
import {
  firstWord,
  isDotBracket,
  isMissingMarker,
  isNumber,
  looksLikeMolecule,
  looksSplit,
  withoutExtension,
} from "./looks.js";

export interface LineLayout {
  format: "smi" | "lines";
  /** Undefined if each line is to be read as it stands, even one that looks like a comment. */
  kind: CellKind | undefined;
  /** The line of a header such as "SMILES Name". */
  header?: number | undefined;
}

export interface LineSample {
  text: Text;
  /** Trimmed, and without blank ones, comments, structures and CXSMILES extensions. */
  lines: string[];
  /** Without a first line that is a title or a header. */
  body: string[];
  placeOf: (line: string) => Required<Omit<Place, "record">>;
}

export function sampleLines(text: Text, mayHaveHeader: boolean): LineSample {
  const all = text.sample.map((line) => withoutExtension(line.trim()));
  const lines = all.filter((line) => !isBlankOrComment(line) && !isDotBracket(line));
  const [first = ""] = lines;
  const word = firstWord(first);
  const isTitle = namesSequences(word) || (/\s|^[A-Z][a-z]+:?$/.test(first) && !looksLikeMolecule(word));
  const body = mayHaveHeader && lines.length > 1 && isTitle && !isMissingMarker(word) ? lines.slice(1) : lines;
  return { text, lines, body, placeOf: (line) => ({ file: text.file, line: all.indexOf(line) + 1 }) };
}

const holdsSeveralMolecules = (line: string): boolean =>
  line.includes(" ") && line.split(/ +/, 12).every((word) => word.length > 2 && looksLikeMolecule(word));

export function rejectSplit(place: Place, line: string): never {
  if (holdsSeveralMolecules(line))
    reject(place, "the line holds several molecules", { advice: 'put each on its own line, or join them with "."' });
  const advice = phrase`remove the spaces, or pass ${option("format", "lines")} to read it as it stands`;
  reject(place, "the line looks already split into tokens", { advice });
}

const AS_LINES = phrase`pass ${option("format", "lines")} to read each line as it stands`;

/** Follows a file's lines, to tell at its end whether they are one sequence that is wrapped as in FASTA. */
export class WrappingCheck {
  #count = 0;
  /** Of all lines but the last, or 0 if they differ. */
  #width = 0;
  #last = 0;

  add({ length }: string): this {
    this.#width = this.#count++ === 0 ? length : this.#last === this.#width ? this.#width : 0;
    this.#last = length;
    return this;
  }

  end(file: string): void {
    if (this.#count < 3 || ![60, 70, 80].includes(this.#width) || this.#last >= this.#width) return;
    reject(
      { file },
      `all lines but the last have ${this.#width} letters, so they may be one sequence without a title`,
      {
        advice: phrase`put a line such as ">name" before them, or ${AS_LINES}`,
      },
    );
  }
}

/** For the layout that is left when no other fits. */
function checkIsPlain({ text, lines, body, placeOf }: LineSample, kind: Kind | undefined): void {
  const [{ stop }] = sampleTables(text, DELIMITERS, lines);
  if (stop) rejectQuote(text.file, stop);
  const spaced = body.find((line) => /\s/.test(line));
  if (spaced !== undefined) {
    rejectBed(text);
    const advice = phrase`${AS_LINES}, or ${option("format", "smi")} for its first word`;
    reject(placeOf(spaced), "this is not FASTA, FASTQ, GenBank, SMILES or a table", { advice });
  }
  if (kind !== undefined && kind !== "text" && mostly(lines.slice(lines.length > 1 ? 1 : 0), isNumber))
    reject(placeOf(lines.find(isNumber) ?? ""), "the lines are numbers, not sequences", { advice: AS_LINES });
}

export function lineLayout(sample: LineSample, format: LineLayout["format"], wanted: Kind | undefined): LineLayout {
  const { lines, body, placeOf } = sample;
  const split = lines.filter((line) => looksSplit(line) || holdsSeveralMolecules(line));
  if (split[0] !== undefined && 2 * split.length > lines.length) rejectSplit(placeOf(split[0]), split[0]);
  if (format === "lines") checkIsPlain(sample, wanted);
  // SMILES without names may as well be peptides.
  const { kind } = appraise({ index: 0, header: "", cells: body.map(firstWord) }, wanted);
  if (body === lines) return { format, kind };
  const [title = ""] = lines;
  if (format === "smi" && (namingOf(firstWord(title)) > Naming.none || namesSequences(firstWord(title))))
    return { format, kind, header: placeOf(title).line };
  const advice = phrase`remove it, begin it with "#", or pass ${option("format", format)}`;
  reject(placeOf(title), `${quoted(title)} looks like a title`, { advice });
}
