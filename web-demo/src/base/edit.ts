export interface Edit {
  /** From 0. */
  position: number;
  ref: string;
  alt: string;
}

/** The one stretch in which two texts differ. */
export function editBetween(before: string, after: string): Edit {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (tail < shorter - head && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  // A character of two code units stays whole.
  if (/[\ud800-\udbff]/.test(before.charAt(head - 1))) head--;
  if (/[\udc00-\udfff]/.test(before.charAt(before.length - tail))) tail--;
  return { position: head, ref: before.slice(head, before.length - tail), alt: after.slice(head, after.length - tail) };
}

export function inCase(text: string, letterCase: "upper" | "lower" | undefined): string {
  // Other letters may change their length with their case.
  if (letterCase === "upper") return text.replace(/[a-z]+/g, (run) => run.toUpperCase());
  return letterCase ? text.replace(/[A-Z]+/g, (run) => run.toLowerCase()) : text;
}
