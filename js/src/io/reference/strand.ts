let complements: Uint8Array | undefined;

function complementOf(byte: number): number {
  const found = "ACGTURYKMBDHVacgturykmbdhv".indexOf(String.fromCharCode(byte));
  return found < 0 ? byte : "TGCAAYRMKVHDBtgcaayrmkvhdb".charCodeAt(found);
}

export function reverseComplement(letters: Uint8Array): Uint8Array {
  const table = (complements ??= Uint8Array.from({ length: 256 }, (_, byte) => complementOf(byte)));
  const result = new Uint8Array(letters.length);
  for (let i = 0, last = letters.length - 1; i <= last; i++) result[last - i] = table[letters[i] as number] as number;
  return result;
}
