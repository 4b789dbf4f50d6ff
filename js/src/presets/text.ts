import { BOOLEAN } from "../base/checks.js";
import { ELEMENTS, OWN_SMILES, OWN_SPEC, OWN_TOKENS, smilesTokens } from "./own-vocabulary.js";
import { byteToken, NOTHING_INLINE, numbered, words } from "./parts.js";
import type { PresetEntry } from "./entry.js";

const GALACTICA_TAGS = words("DNA SMILES I_SMILES AMINO").flatMap((name) => [`[START_${name}]`, `[END_${name}]`]);
/** Its tokenizer.json cuts at this mark, and removes it. */
const GALACTICA_MARK = "SPL1T-TH1S-Pl3A5E";

export const TEXT = {
  /**
   * @trap The ids belong to no published model. See [NatureLM](#naturelm) for the tags
   * @checked Its own rules
   */
  "tagged-text": {
    title: "Tagged text",
    summary: "NatureLM's tags, with bytes for prose. The ids are scitok's own, and belong to no published model",
    kind: "text",
    spec: () => ({
      ...OWN_SPEC,
      tokens: [
        ...OWN_TOKENS,
        ...numbered(256, (byte) => (byte >= 32 && byte < 127 ? String.fromCharCode(byte) : byteToken(byte))),
      ],
      ...NOTHING_INLINE,
      model: { type: "ProseBytes" },
      decoders: [{ type: "ByteFallback" }],
      endsAreOptional: true,
      closesByDefault: false,
      tags: {
        molecule: { ...OWN_SMILES, tokenPrefix: "<m>", findsSpecialTokens: false, findsOrdinaryTokens: false },
        tokens: [
          ...smilesTokens().map((token) => `<m>${token}`),
          ...[...ELEMENTS, ...numbered(200, String), "."].map((item) => `<i>${item}`),
          ...words("<sg> <cs> <coord>"),
          ...numbered(230, (number) => `<sg${number + 1}>`),
        ],
      },
    }),
  },
  /**
   * @trap See [NatureLM](#naturelm)
   * @checked Its class; Mixtral's config stood in for its own, with `legacy: true`
   */
  "naturelm-8x7b": {
    title: "NatureLM 8x7B",
    summary: "prose with tagged molecules, proteins, materials, DNA and RNA",
    kind: "text",
    options: { legacy: BOOLEAN },
    files: { pythonClass: "NatureLM8x7BTokenizer", hubId: "microsoft/NatureLM-8x7B" },
    spec: {},
  },
  /**
   * @trap See [NatureLM](#naturelm)
   * @checked Its class, over Llama 3's files and NatureLM's token lists
   */
  "naturelm-1b": {
    title: "NatureLM 1B",
    summary: "tagged text over a Llama 3 vocabulary",
    kind: "text",
    options: { dnaSix: BOOLEAN },
    spec: {},
    files: { pythonClass: "NatureLM1BTokenizer" },
  },
  /**
   * @trap A sequence is read as prose if its tag is not closed on the same line
   * @checked Its authors' code, over a saved copy of its files
   */
  galactica: {
    title: "Galactica",
    summary: "prose, with one token for each character between [START_DNA] and [END_DNA] and the like",
    kind: "text",
    files: {},
    recognizes: (folder) =>
      folder.has(...GALACTICA_TAGS) && JSON.stringify(folder.outline.splitters).includes(GALACTICA_MARK),
    spec: { preparation: [{ type: "Intersperse", separator: GALACTICA_MARK, tags: GALACTICA_TAGS }] },
  },
} satisfies Record<string, PresetEntry>;
