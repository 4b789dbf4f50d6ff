/**
 * Reads from the start of a stream until `isEnough` says so of an item, and gives those items with the whole stream.
 * `source` stays the caller's to close.
 */
export async function peek<Item>(
  source: AsyncIterator<Item>,
  isEnough: (item: Item) => boolean,
): Promise<[seen: Item[], whole: AsyncGenerator<Item>]> {
  const seen: Item[] = [];
  for (let next; !(next = await source.next()).done;) {
    seen.push(next.value);
    if (isEnough(next.value)) break;
  }
  async function* replay(waiting: Item[]): AsyncGenerator<Item> {
    while (waiting.length > 0) yield waiting.pop() as Item;
    for (let next; !(next = await source.next()).done;) yield next.value;
  }
  return [seen, replay(seen.toReversed())];
}
