const GROUP_LETTERS = 2 ** 18;

/**
 * Gathers items into groups of bounded size: one line of a file may stand for a whole chromosome. The items before a
 * fault still come first.
 */
export async function* gathered<Item extends { sequence: string }>(items: AsyncIterable<Item>): AsyncGenerator<Item[]> {
  let group: Item[] = [];
  let letters = 0;
  try {
    for await (const item of items) {
      group.push(item);
      // Short items cost memory too.
      if ((letters += item.sequence.length + 64) < GROUP_LETTERS) continue;
      const full = group;
      [group, letters] = [[], 0];
      yield full;
    }
  } finally {
    if (group.length > 0) yield group;
  }
}
