import { OWN_SMILES, OWN_SPEC, OWN_TOKENS, smilesTokens } from "./own-vocabulary.js";
import type { PresetEntry } from "./entry.js";

export const MOLECULE = {
  /**
   * @trap The ids belong to no published model. A rare bracket atom is spelled out, so valid SMILES decodes to itself
   * @checked Its own rules
   */
  smiles: {
    kind: "molecule",
    spec: () => ({ ...OWN_SPEC, ...OWN_SMILES, tokens: [...OWN_TOKENS, ...smilesTokens()] }),
  },
} satisfies Record<string, PresetEntry>;
