// Helpers for messages.

/** Goes before a message about the second sequence of a pair. */
export const IN_PAIR = "second sequence: ";

/** With commas between the thousands, whatever the locale. */
export const grouped = (count: number): string =>
  count < 1000 ? String(count) : String(count).replace(/\B(?=(\d{3})+$)/g, ",");

export const counted = (count: number, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** A user's text, escaped and cut to a length that suits a message. */
export const quoted = (text: string, longest = 24): string =>
  JSON.stringify(text.length > longest ? `${text.slice(0, longest)}…` : text);

/** The class of a built-in object, such as "Uint8Array". Unlike `instanceof`, it works across realms. */
export const tagOf = (value: unknown): string => Object.prototype.toString.call(value).slice(8, -1);

/** A value that was not what we expected. */
export function described(value: unknown): string {
  if (typeof value === "string") return quoted(value);
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  const tag = tagOf(value);
  return `${/^[AEIO]/.test(tag) ? "an" : "a"} ${tag}`;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : described(error));

/** The candidate that takes the fewest edits to reach, letter case and punctuation aside. */
export function nearest(word: string, candidates: readonly string[]): { name: string; distance: number } {
  const plain = (text: string): string => text.slice(0, 64).toLowerCase().replace(/[-_ ]/g, "");
  return candidates
    .map((name) => ({ name, distance: editDistance(plain(word), plain(name)) }))
    .reduce((best, next) => (next.distance < best.distance ? next : best));
}

// Swapping two neighbours is one edit.
function editDistance(a: string, b: string): number {
  const table: number[][] = [];
  const at = (i: number, j: number): number => table[i]?.[j] ?? Infinity;
  for (let i = 0; i <= a.length; i++) {
    const row: number[] = (table[i] = [i]);
    for (let j = 1; j <= b.length; j++) {
      const swap = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? at(i - 2, j - 2) + 1 : Infinity;
      row[j] = Math.min(at(i - 1, j) + 1, at(i, j - 1) + 1, at(i - 1, j - 1) + (a[i - 1] === b[j - 1] ? 0 : 1), swap);
    }
  }
  return at(a.length, b.length);
}
