// Readers give their items in groups, since a step of an async loop costs more than most items do.
// The items before a fault always come before its error.

const GROUP_LETTERS = 2 ** 18;

/** Gives what `fill` collects as one group. */
export function* upToFault<Item>(fill: (items: Item[]) => void): Generator<Item[]> {
  const items: Item[] = [];
  try {
    fill(items);
  } finally {
    if (items.length > 0) yield items;
  }
}

/** Gathers items into groups of about `size` letters: one line of a file may stand for a whole chromosome. */
export async function* gathered<Item extends { sequence: { length: number } }>(
  items: AsyncIterable<Item>,
  size = GROUP_LETTERS,
): AsyncGenerator<Item[]> {
  let group: Item[] = [];
  let letters = 0;
  try {
    for await (const item of items) {
      group.push(item);
      // Short items cost memory too.
      if ((letters += item.sequence.length + 64) < size) continue;
      const full = group;
      [group, letters] = [[], 0];
      yield full;
    }
  } finally {
    if (group.length > 0) yield group;
  }
}
