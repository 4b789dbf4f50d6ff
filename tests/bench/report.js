// What the parts of the benchmark share. It runs in a browser too.

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

export const figure = (number) => number.toLocaleString("en", { maximumSignificantDigits: 3 });

/** Prints the head of a Markdown table, and returns a function that prints a row. */
export function table(...columns) {
  const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
  console.log("");
  row(...columns);
  row(...columns.map(() => "---"));
  return row;
}

/** The result of `work`, and the milliseconds that it took. */
export async function timed(work) {
  const start = performance.now();
  let result = work();
  if (result instanceof Promise) result = await result;
  return [result, performance.now() - start];
}

/** A copy in one piece, as text read from a file is. The engine would join a concatenation inside the timed call. */
export const flat = (text) => new TextDecoder().decode(new TextEncoder().encode(text));

export const rotated = (text, by) => flat(text.slice(by % text.length) + text.slice(0, by % text.length));

/** Stands for a round's ids, so that they need not be kept. */
export function digestOf(rows) {
  let digest = 0;
  const add = (number) => (digest = Math.imul(digest ^ (digest >>> 15) ^ number, 0x01000193));
  for (const row of rows) {
    add(~row.length);
    for (let i = 0; i < row.length; i++) add(row[i]);
  }
  return digest;
}
