// Gives hues; base.css turns a hue into a light or a dark tint. Red is kept for trouble.
import type { Colouring, Tab } from "../catalog/tabs.js";
import { firstIndex, type Span } from "../spans.js";
import { taggedRegions } from "./tags.js";

/** Undefined is grey. */
export type Hue = number | undefined;

export interface Palette {
  ofToken: (id: number, span: Span) => Hue;
  /** Where each letter has a colour of its own. */
  ofLetter?: (letter: string) => Hue;
  legend: [name: string, hue: Hue][];
}

const [ORANGE, YELLOW, GREEN, TEAL, BLUE, PURPLE, PINK] = [60, 100, 148, 195, 250, 300, 340];

type Classes = [name: string, members: string, hue: Hue][];

const BASES: Classes = [
  ["A", "A", GREEN],
  ["C", "C", BLUE],
  ["G", "G", YELLOW],
  ["T or U", "T U", PINK],
];

const RESIDUES: Classes = [
  ["Aliphatic", "A I L M V", YELLOW],
  ["Aromatic", "F W Y", ORANGE],
  ["Polar", "N Q S T", GREEN],
  ["Basic", "H K R", BLUE],
  ["Acidic", "D E", PINK],
  ["C, U, G, P", "C U G P", PURPLE],
];

const ELEMENTS: Classes = [
  ["C", "C", TEAL],
  ["N", "N", BLUE],
  ["O", "O", PINK],
  ["S, P", "S P", YELLOW],
  ["Halogen", "F CL BR I", GREEN],
];

const TAGS: Classes = [
  ["Molecule", "MOLECULE", TEAL],
  ["Protein", "PROTEIN", PURPLE],
  ["DNA", "DNA", GREEN],
  ["RNA", "RNA", BLUE],
  ["Material", "MATERIAL", YELLOW],
];

const legendOf = (classes: Classes): Palette["legend"] => classes.map(([name, , hue]) => [name, hue]);

function lookUp(classes: Classes): (member: string) => Hue {
  const hues = new Map(classes.flatMap(([, members, hue]) => members.split(" ").map((member) => [member, hue])));
  return (member) => hues.get(member.toUpperCase());
}

/** Steps of the golden ratio put neighbouring ids far apart. */
const hueOfId = (id: number): number => Math.round(55 + 280 * ((id * 0.618034) % 1));

function byElement(text: string): Palette {
  const hueOf = lookUp(ELEMENTS);
  return {
    ofToken(_, { start, end }) {
      const [, inBrackets, bare] =
        /^(?:\[\d*([A-Z][a-z]?|[a-z]{1,2})[^[]*|(Cl|Br|[A-Za-z]))$/.exec(text.slice(start, end)) ?? [];
      const element = inBrackets ?? bare;
      return element === undefined ? undefined : (hueOf(element) ?? PURPLE);
    },
    legend: [...legendOf(ELEMENTS), ["Other atom", PURPLE], ["Not one atom", undefined]],
  };
}

function byTag(text: string): Palette {
  const hueOf = lookUp(TAGS);
  const regions = taggedRegions(text);
  return {
    ofToken(_, { start, end }) {
      const region = regions[firstIndex(regions.length, (index) => (regions[index]?.end ?? 0) > start)];
      return region && region.start < end ? hueOf(region.entity) : undefined;
    },
    legend: [...legendOf(TAGS), ["Prose", undefined]],
  };
}

export function paletteFor(tab: Tab, colouring: Colouring, text: string): Palette {
  if (colouring === "token") return { ofToken: hueOfId, legend: [] };
  if (tab === "molecule") return byElement(text);
  if (tab === "text") return byTag(text);
  const classes = tab === "dna" ? BASES : RESIDUES;
  const ofLetter = lookUp(classes);
  return {
    ofToken: (_, { start, end }) => (end - start === 1 ? ofLetter(text.charAt(start)) : undefined),
    ofLetter,
    legend: legendOf(classes),
  };
}

/** An inline style for the class `tinted`. */
export const tint = (hue: Hue): string => (hue === undefined ? "--chroma:0" : `--hue:${hue}`);
