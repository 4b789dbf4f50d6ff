import { MAX_INPUT_LENGTH } from "../../base/limits.js";
import { grouped } from "../../base/wording.js";
import type { ByteSource } from "../bytes/source.js";
import { reject } from "../faults.js";
import { peek } from "../peek.js";

/** Consecutive lines, without their ends. */
export interface Lines {
  /** The number of the first, from 1. */
  first: number;
  texts: string[];
}

export interface Text {
  file: string;
  /** The first lines, from which the layout is told: the same however the stream is cut. */
  sample: string[];
  /** All lines, the sample's too. */
  lines: AsyncIterable<Lines>;
}

const SAMPLE = { lines: 200, fewestLines: 8, characters: 2 ** 22, withSkipped: 2 ** 16 };

/** A spreadsheet's "#N/A" or "#VALUE!" is a cell. */
export const isComment = (text: string): boolean => /^\s*#(?!N\/A\b|(VALUE|REF|NUM|NULL|DIV\/0)!|NAME\?)/.test(text);

export const isBlankOrComment = (line: string): boolean => !/\S/.test(line) || isComment(line);

export async function* splitLines({ file, chunks }: ByteSource): AsyncGenerator<Lines> {
  const decoder = new TextDecoder();
  let first = 1;
  let partial = "";
  let endedInReturn = false;
  for await (const chunk of chunks) {
    // Files that were joined have a byte-order mark at the start of each part.
    const text = decoder.decode(chunk, { stream: true }).replaceAll("\ufeff", "");
    if (text === "") continue;
    const texts = text.slice(endedInReturn && text.startsWith("\n") ? 1 : 0).split(/\r\n?|\n/);
    endedInReturn = text.endsWith("\r");
    texts[0] = partial + (texts[0] ?? "");
    if (texts[0].length > MAX_INPUT_LENGTH) {
      reject({ file, line: first }, `the line is over the limit of ${grouped(MAX_INPUT_LENGTH)} characters`, {
        code: "limit",
      });
    }
    partial = texts.pop() ?? "";
    if (texts.length > 0) yield { first, texts };
    first += texts.length;
  }
  partial += decoder.decode();
  if (partial !== "") yield { first, texts: [partial] };
}

async function* asComments(groups: AsyncIterable<Lines>, pattern: RegExp): AsyncGenerator<Lines> {
  for await (const { first, texts } of groups)
    yield { first, texts: texts.map((text) => (pattern.test(text) ? "#" : text)) };
}

/** Lines that match `skipped` are read as empty comments. */
export async function openText(source: ByteSource, skipped?: RegExp): Promise<Text> {
  const { file } = source;
  const sample: string[] = [];
  let filled = 0;
  let characters = 0;
  const fillsSample = (text: string): boolean => {
    sample.push(text);
    characters += text.length;
    if (!isBlankOrComment(text)) filled++;
    else if (filled === 0 && (sample.length === SAMPLE.withSkipped || characters > SAMPLE.characters))
      reject({ file }, `the first ${grouped(sample.length)} lines are all blank or comments`, { code: "limit" });
    return (
      filled === SAMPLE.lines ||
      sample.length === SAMPLE.withSkipped ||
      characters > (filled < SAMPLE.fewestLines ? MAX_INPUT_LENGTH / 4 : SAMPLE.characters)
    );
  };
  const [, lines] = await peek(skipped ? asComments(splitLines(source), skipped) : splitLines(source), ({ texts }) =>
    texts.some(fillsSample),
  );
  return { file, sample, lines };
}
