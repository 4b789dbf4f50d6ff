/** A seeded generator (mulberry32), so that a failure can be run again. */
export function seeded(seed) {
  const fraction = () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let t = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t;
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };
  const below = (limit) => Math.floor(fraction() * limit);
  const pick = (items) => items[below(items.length)];
  const text = (parts, length) => Array.from({ length }, () => pick(parts)).join("");
  return { fraction, below, pick, text, upTo: (parts, longest) => text(parts, below(longest + 1)) };
}

// prettier-ignore
export const PROSE = [
  "the", "The", " ", " ", " ", " ", "  ", "cell", "binds", "kinase", "ing", "a", "b", "ab", "it's", "I'LL", "'re", "'ſ",
  "12", "3456", "²", "٣", ".", ",", "!?", "-", "--", "_", "$", "(", ")", "\n", "\r\n", "\n\n", "\t", "\0", "\x1c", "\x7f",
  "\u0085", "\u00a0", "\u2003", "\u3000", "\u200b", "\u200d", "\ufeff", "\ufffd", "é", "e\u0301", "\u0323\u0307", "Å", "İ",
  "ß", "ΑΣ", "β", "ﬁ", "Ａ", "蛋白", "한", "\u1112\u1161\u11ab", "ｶﾞ", "🧬", "👩‍🔬", "▁", "Ġ",
];

// prettier-ignore
export const SMILES_PARTS = [
  "C", "C", "c", "N", "O", "Cl", "Br", "B", "S", "(", ")", "=", "#", "1", "2", "%12", "%1", "[", "]", "[]", "[nH]", "[Na+]",
  "[13CH3:7]", ".", ">", ">>", "\\", "/", "@", "l", "r", "a", " ", "é",
];
