// The colours of tokens. Red is kept for notices.
import { firstIndex, type Span } from "../base/spans.js";
import type { Colouring, Tab } from "../catalog/tabs.js";
import type { Lane } from "../worker/types.js";

/** Undefined is grey. */
export type Hue = number | undefined;

export interface Palette {
  ofToken: (id: number, span: Span, lane: Lane) => Hue;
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
  ["C", "C", ORANGE],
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

function byTag(): Palette {
  const hueOf = lookUp(TAGS);
  return {
    ofToken(_, { start, end }, { regions }) {
      const region = regions[firstIndex(regions.length, (index) => (regions[index]?.end ?? 0) > start)];
      return region && region.start < end ? hueOf(region.entity) : undefined;
    },
    legend: [...legendOf(TAGS), ["Prose", undefined]],
  };
}

export function paletteFor(tab: Tab, colouring: Colouring, text: string): Palette {
  if (colouring === "token") return { ofToken: hueOfId, legend: [] };
  if (tab === "molecule") return byElement(text);
  if (tab === "text") return byTag();
  const classes = tab === "dna" ? BASES : RESIDUES;
  const ofLetter = lookUp(classes);
  return {
    ofToken: (_, { start, end }) => (end - start === 1 ? ofLetter(text.charAt(start)) : undefined),
    ofLetter,
    legend: legendOf(classes),
  };
}

/** A background for both themes. All hues have one lightness, so that ink is legible on each. */
export function tint(hue: Hue, isFaint = false): string {
  if (hue === undefined) return "light-dark(#ededeb,#31363c)";
  const [light, dark] = isFaint ? ["0.955 0.028", "0.31 0.035"] : ["0.91 0.062", "0.43 0.078"];
  return `light-dark(oklch(${light} ${hue}),oklch(${dark} ${hue}))`;
}
