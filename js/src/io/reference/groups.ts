import { upToFault } from "../faults.js";

const GROUP_LETTERS = 2 ** 18;

/** Gathers items into groups of bounded size: one line of a file may stand for a whole chromosome. */
export function* inGroups<Item>(items: Iterator<Item>, lettersOf: (item: Item) => number): Generator<Item[]> {
  const state = { isDone: false };
  while (!state.isDone) {
    yield* upToFault<Item>((group) => {
      for (let letters = 0; letters < GROUP_LETTERS;) {
        const next = items.next();
        if (next.done) return void (state.isDone = true);
        group.push(next.value);
        // Short items cost memory too.
        letters += lettersOf(next.value) + 64;
      }
    });
  }
}
