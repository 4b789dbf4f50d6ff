// The tokens of `smiles` and `tagged-text`. Models may be trained on their ids, so no list here may ever change.
import { kmers, words } from "./parts.js";
import type { Spec } from "./spec.js";

export const OWN_TOKENS = words("<pad> <unk> <bos> <eos> <mask>");

export const OWN_SPEC = {
  roles: { pad: "<pad>", unk: "<unk>", bos: "<bos>", eos: "<eos>", mask: "<mask>" },
  opening: ["<bos>"],
  closing: ["<eos>"],
} satisfies Spec;

export const OWN_SMILES = {
  // The pattern must cut first: outside brackets "Sc" is a sulfur and a carbon.
  splitters: [{ type: "Split", pattern: { type: "Smiles" }, behaviour: "Isolated" }],
  model: { type: "LongestMatch" },
} satisfies Spec;

export const ELEMENTS = words(
  "H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar " +
    "K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge As Se Br Kr " +
    "Rb Sr Y Zr Nb Mo Tc Ru Rh Pd Ag Cd In Sn Sb Te I Xe " +
    "Cs Ba La Ce Pr Nd Pm Sm Eu Gd Tb Dy Ho Er Tm Yb Lu Hf Ta W Re Os Ir Pt Au Hg Tl Pb Bi Po At Rn " +
    "Fr Ra Ac Th Pa U Np Pu Am Cm Bk Cf Es Fm Md No Lr Rf Db Sg Bh Hs Mt Ds Rg Cn Nh Fl Mc Lv Ts Og",
);

const COMMON_BRACKET_ATOMS =
  "C@H C@@H C@ C@@ N@ N@@ N@+ N@@+ N@H+ N@@H+ P@ P@@ S@ S@@ S@+ S@@+ Si@ Si@@ " +
  "nH n+ n- nH+ o+ s+ c- cH- se te as N+ N- NH NH+ NH- NH2+ NH3+ NH4+ O+ O- O-2 OH OH+ OH- " +
  "S+ S- S-2 SH P+ P- PH PH+ B- BH- BH3- BH4- C+ C- CH CH- CH2 CH2- CH3 SiH SiH2 SiH3 AlH4- " +
  "F- Cl- Cl+3 Br- I- I+ H+ H- " +
  "Li+ Na+ K+ Cs+ Ag+ Cu+ Mg+ Mg+2 Ca+2 Ba+2 Mn+2 Fe+2 Co+2 Ni+2 Cu+2 Zn+2 Pd+2 Pt+2 Al+3 Fe+3 " +
  "2H 3H 13C 14C 15N 18F *";

/** Whole atoms, bonds and ring labels, then all that is needed to spell any other bracket atom. */
export const smilesTokens = (): string[] => [
  ...new Set([
    ...words("B C N O P S F Cl Br I b c n o p s * ( ) . - = # $ : / \\ ~ > < 0 1 2 3 4 5 6 7 8 9"),
    ...kmers("0123456789", 2).map((label) => `%${label}`),
    ...[...ELEMENTS, ...words(COMMON_BRACKET_ATOMS)].map((atom) => `[${atom}]`),
    ...words("[ ] + @ @@ @TH @AL @SP @TB @OH % se te as si"),
    ...ELEMENTS,
  ]),
];
