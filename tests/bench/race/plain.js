// What one would write in JavaScript without a library, each from the model's published rule.

const codes = new Uint8Array(128);
for (const [code, base] of [..."ACGT"].entries()) codes[base.charCodeAt(0)] = code;

/** NucEL on nothing but A, C, G and T: [CLS] is 2, the bases start at 7 and the k-mers at 11. */
export function singleBases(text) {
  const ids = new Int32Array(1 + text.length);
  ids[0] = 2;
  for (let i = 0; i < text.length; i++) ids[i + 1] = 11 + codes[text.charCodeAt(i)];
  return ids;
}

export function sixMers(text) {
  const whole = Math.floor(text.length / 6);
  const ids = new Int32Array(1 + whole + (text.length % 6));
  ids[0] = 2;
  let at = 0;
  for (let i = 1; i <= whole; i++) {
    let code = 0;
    for (const end = at + 6; at < end; at++) code = (code << 2) | codes[text.charCodeAt(at)];
    ids[i] = 11 + code;
  }
  for (let i = whole + 1; i < ids.length; i++) ids[i] = 7 + codes[text.charCodeAt(at++)];
  return ids;
}

/** No tokenizer: the text goes in, and as many ids come out as it has letters. */
export function floorFor(length) {
  const [bytes, ids, encoder] = [new Uint8Array(length), new Int32Array(length + 1).fill(1), new TextEncoder()];
  return (text) => {
    encoder.encodeInto(text, bytes);
    return new Int32Array(ids);
  };
}

const edges = Float64Array.from({ length: 64 }, (_, i) => (i === 63 ? 1 : i * (1 / 63)));

/** BulkRNABert. */
export function binarySearch(values) {
  const ids = new Int32Array(values.length);
  for (let i = 0; i < values.length; i++) {
    const value = values[i] / 5.547176906585117;
    if (value === 0) continue;
    let [low, high] = [0, edges.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (edges[middle] <= value) low = middle + 1;
      else high = middle;
    }
    ids[i] = low;
  }
  return ids;
}
