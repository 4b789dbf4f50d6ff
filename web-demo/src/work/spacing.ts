// A pasted sequence comes wrapped, in blocks, numbered, or between the lines that a database puts round it.
import { counted, listed } from "../base/wording.js";

/** GenBank's ORIGIN, and UniProt's and EMBL's SQ. A peptide may begin with SQ too. */
const OPENING = /^[ \t]*(ORIGIN(?![a-z])|SQ(?=[ \t]+SEQUENCE\b.*;))(?:.*;)?/im;
const CLOSING = /(?<!\S)\/\/[ \t]*$/m;
/** A digit that touches a letter stays, since it can be a token, as in ProGen2's "1MKT2". */
const NUMBER = /(?<!\S)\d[\d,]*(?!\S)/g;
/** These touch a letter, but are numbering if several lines have one at the same end. */
const EDGE_NUMBERS = [/^[ \t]*\d+(?=[a-z])/gim, /(?<=[a-z])\d+[ \t]*$/gim];

const blank = (text: string): string => " ".repeat(text.length);

export interface Unspaced {
  sequence: string;
  /** The text with a space in the place of each character that is left out. */
  blanked: string;
  /** What is left out, in words. */
  spacing: string | undefined;
}

/** Blanks all that is not between an entry's opening and closing lines, and names it. */
function removeFrame(text: string): { blanked: string; frame: string[] } {
  const closing = CLOSING.exec(text);
  const end = closing?.index ?? text.length;
  const opening = OPENING.exec(text.slice(0, end));
  const start = opening ? opening.index + opening[0].length : 0;
  const frame = [];
  if (opening) frame.push(`${/\S/.test(text.slice(0, opening.index)) ? "all up to " : ""}the ${opening[1]} line`);
  if (closing) frame.push(`${/\S/.test(text.slice(end + 2)) ? "all from " : ""}the // line`);
  return { blanked: blank(text.slice(0, start)) + text.slice(start, end) + blank(text.slice(end)), frame };
}

export function removeSpacing(text: string): Unspaced {
  let numbers = 0;
  const blankNumber = (digits: string): string => (numbers++, blank(digits));

  const { blanked: inside, frame } = removeFrame(text);
  let blanked = inside.replace(NUMBER, blankNumber);
  for (const edge of EDGE_NUMBERS)
    if ((blanked.match(edge)?.length ?? 0) > 1) blanked = blanked.replace(edge, blankNumber);

  const sequence = blanked.replace(/\s+/g, "");
  const parts = [/\s/.test(text) && "white space", numbers > 0 && counted(numbers, "number"), ...frame].filter(
    (part) => part !== false,
  );
  return { sequence, blanked, spacing: parts.length > 0 ? listed(parts) : undefined };
}
