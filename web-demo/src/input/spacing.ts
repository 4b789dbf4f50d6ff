// A pasted sequence comes wrapped, in blocks, numbered, or between the lines that a database puts round it.
import { counted, listed } from "../wording.js";

/** GenBank's ORIGIN, UniProt's and EMBL's SQ, and the // that ends them. A peptide may begin with SQ too. */
const FRAME_LINES = /^[ \t]*(?:ORIGIN\b|SQ[ \t]+SEQUENCE\b.*;|\/\/[ \t]*$)/gim;
/** A digit that touches a letter stays, since it can be a token, as in ProGen2's "1MKT2". */
const NUMBER = /(?<!\S)\d[\d,]*(?!\S)/g;
const EDGE_NUMBERS = [/^[ \t]*\d+(?=[a-z])/gim, /(?<=[a-z])\d+[ \t]*$/gim];

const blank = (text: string): string => " ".repeat(text.length);

export interface Unspaced {
  sequence: string;
  /** The text with a space in the place of each character that is left out. */
  blanked: string;
  /** What is left out, in words. */
  spacing: string | undefined;
}

export function removeSpacing(text: string): Unspaced {
  const frames: string[] = [];
  let numbers = 0;
  const blankNumber = (digits: string): string => (numbers++, blank(digits));

  let blanked = text.replace(FRAME_LINES, (line) => {
    frames.push(/ORIGIN|SQ|\/\//i.exec(line)?.[0] ?? "");
    return blank(line);
  });
  blanked = blanked.replace(NUMBER, blankNumber);
  // Unless several lines have one at the same end.
  for (const edge of EDGE_NUMBERS)
    if ((blanked.match(edge)?.length ?? 0) > 1) blanked = blanked.replace(edge, blankNumber);

  const sequence = blanked.replace(/\s+/g, "");
  const parts = [
    /\s/.test(text) && "white space",
    numbers > 0 && counted(numbers, "number"),
    ...[...new Set(frames)].map((name) => `the ${name} line`),
  ].filter((part) => part !== false);
  return { sequence, blanked, spacing: parts.length > 0 ? listed(parts) : undefined };
}
