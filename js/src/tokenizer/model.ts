import { at, type Facts, ROLES } from "../engine/protocol.js";
import type { Kind, SpecialIds } from "../base/types.js";
import { toText } from "../base/utf8.js";

/** What options are weighed against, and notices worded by. */
export interface Model {
  facts: Facts;
  kind: Kind;
  maxLength: number;
  specialIds: SpecialIds;
}

export const canClean = (kind: Kind): boolean => kind === "dna" || kind === "rna" || kind === "protein";

export function modelOf(facts: Facts): Model {
  const roles = ROLES.map((role, i) => [role, at(facts.specialIds, i)] as const);
  return {
    facts,
    kind: toText(facts.kind) as Kind,
    maxLength: facts.maxLength ?? Infinity,
    specialIds: Object.freeze(Object.fromEntries(roles.filter(([, id]) => id >= 0))),
  };
}
