import type { Span } from "../base/spans.js";

export type Entity = "molecule" | "protein" | "DNA" | "RNA" | "material";

const ENTITIES = new Map<string, Entity>([
  ...["mol", "product", "reactants", "reagent", "fragA", "fragB"].map((tag) => [tag, "molecule"] as const),
  ...["protein", "antibody"].map((tag) => [tag, "protein"] as const),
  ...["dna", "dna6mer"].map((tag) => [tag, "DNA"] as const),
  ...["material", "cf1", "cf2", "fcf"].map((tag) => [tag, "material"] as const),
  ["rna", "RNA"],
]);

export interface Region extends Span {
  entity: Entity;
  /** Without the tags. */
  inside: Span;
}

/** The tagged stretches of a text, for colouring and drawing. One that is not closed runs to the end. */
export function taggedRegions(text: string): Region[] {
  const regions: Region[] = [];
  let open: Region | undefined;
  for (const { 0: tag, 1: slash, 2: name = "", index } of text.matchAll(/<(\/?)(\w+)>/g)) {
    const entity = ENTITIES.get(name);
    if (entity && !slash) {
      open = { entity, start: index, end: text.length, inside: { start: index + tag.length, end: text.length } };
      regions.push(open);
    } else if (entity && open) {
      open.inside.end = index;
      open.end = index + tag.length;
      open = undefined;
    }
  }
  return regions;
}

export interface TagFault extends Span {
  problem: string;
}

/** Tags that a model would take for prose, and those that are left open. `isToken` asks a vocabulary. */
export function tagFaults(text: string, isToken: (tag: string) => boolean): TagFault[] {
  const faults: TagFault[] = [];
  let open: (Span & { name: string }) | undefined;
  const reportOpen = (): void => {
    if (open) faults.push({ start: open.start, end: open.end, problem: `<${open.name}> is not closed` });
  };
  for (const { 0: tag, 1: slash, 2: name = "", index: start } of text.matchAll(/<(\/?)([a-z]\w*)>/gi)) {
    const end = start + tag.length;
    if (!ENTITIES.has(name)) {
      if (!isToken(tag)) faults.push({ start, end, problem: `${tag} is not one of NatureLM's tags` });
    } else if (!slash) {
      reportOpen();
      open = { start, end, name };
    } else {
      if (!open) faults.push({ start, end, problem: `${tag} closes no tag` });
      open = undefined;
    }
  }
  reportOpen();
  return faults.sort((a, b) => a.start - b.start);
}
