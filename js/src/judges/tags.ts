// Where NatureLM's tags lie in a text. The core's twin, which gives the ids, is cpp/models/tag_router.cpp.
import { invalidArgument } from "../base/checks.js";
import { described } from "../base/wording.js";

export type TagEntity = "molecule" | "protein" | "dna" | "rna" | "material";

const TAG_NAMES: Record<TagEntity, readonly string[]> = {
  molecule: ["mol", "product", "reactants", "reagent", "fragA", "fragB"],
  protein: ["protein", "antibody"],
  dna: ["dna", "dna6mer"],
  rna: ["rna"],
  material: ["material", "cf1", "cf2", "fcf"],
};

interface Range {
  start: number;
  end: number;
}

export interface TaggedRegion extends Range {
  name: string;
  entity: TagEntity;
  /** Without the tags. */
  inside: Range;
}

export interface TagFault extends Range {
  /** Models refuse `nested` and `mismatched` tags, and some refuse an `unopened` one. A `prose` tag is read as words. */
  reason: "unclosed" | "unopened" | "nested" | "mismatched" | "prose";
  message: string;
}

/** What `findTags` asks of a tokenizer. */
export interface TagReader {
  inspect(text: string): { tokens: readonly string[] };
  tokenToId(token: string): number | undefined;
}

/** Inside a tag that a model knows, a letter gets a token with its entity's prefix, such as "<m>C". */
const readsTag = (tokenizer: TagReader, name: string): boolean =>
  tokenizer.tokenToId(`<${name}>`) !== undefined &&
  tokenizer.inspect(`<${name}>C</${name}>`).tokens.some((token) => /^<\w>C$/.test(token));

/**
 * The tagged regions of a text, and the faults of its tags, in order. A region that is not closed runs to the end,
 * and one that is not opened begins after the tag before it. Given a tokenizer, only the tags that it reads count.
 */
export function findTags(text: string, tokenizer?: TagReader): { regions: TaggedRegion[]; faults: TagFault[] } {
  if (typeof text !== "string") invalidArgument(`the text must be a string, not ${described(text)}`);
  const known = Object.entries(TAG_NAMES).flatMap(([entity, names]) =>
    names.map((name) => [name, entity as TagEntity] as const),
  );
  const entities = new Map(known.filter(([name]) => !tokenizer || readsTag(tokenizer, name)));
  const regions: TaggedRegion[] = [];
  const faults: TagFault[] = [];
  if (entities.size === 0) return { regions, faults };

  let open: TaggedRegion | undefined;
  for (const { 0: tag, 1: slash, 2: name = "", index: start } of text.matchAll(/<(\/?)([a-z]\w*)>/gi)) {
    const end = start + tag.length;
    const report = (reason: TagFault["reason"], message: string): number =>
      faults.push({ reason, start, end, message });
    const entity = entities.get(name);
    if (!entity) {
      const isOtherToken = !known.some(([other]) => other === name) && tokenizer?.tokenToId(tag) !== undefined;
      if (tokenizer && !isOtherToken) report("prose", `${tag} is not one of this model's tags`);
    } else if (!slash) {
      if (open) {
        report("nested", `${tag} comes before <${open.name}> is closed`);
        open.inside.end = open.end = start;
      }
      open = { name, entity, start, end: text.length, inside: { start: end, end: text.length } };
      regions.push(open);
    } else if (open) {
      if (name !== open.name) report("mismatched", `<${open.name}> is closed by ${tag}`);
      [open.inside.end, open.end] = [start, end];
      open = undefined;
    } else {
      report("unopened", `${tag} closes no tag`);
      const from = regions.at(-1)?.end ?? 0;
      regions.push({ name, entity, start: from, end, inside: { start: from, end: start } });
    }
  }
  if (open)
    faults.push({
      reason: "unclosed",
      start: open.start,
      end: open.inside.start,
      message: `<${open.name}> is not closed`,
    });
  return { regions, faults: faults.sort((a, b) => a.start - b.start) };
}
