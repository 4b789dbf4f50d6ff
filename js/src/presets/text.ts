import { ELEMENTS, OWN_SMILES, OWN_SPEC, OWN_TOKENS, smilesTokens } from "./own-vocabulary.js";
import { byteToken, NOTHING_INLINE, numbered, words } from "./parts.js";
import type { PresetEntry } from "./entry.js";

export const TEXT = {
  /**
   * @trap The ids belong to no published model. See [NatureLM](#naturelm) for the tags
   * @checked Its own rules
   */
  "tagged-text": {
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
} satisfies Record<string, PresetEntry>;
