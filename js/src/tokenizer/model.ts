import { at, type Facts, ROLES } from "../engine/protocol.js";
import type { Kind, SpecialIds } from "../base/types.js";
import { toText } from "../base/utf8.js";

/** What options are weighed against. */
export interface Model {
  facts: Facts;
  isVerbatim: boolean;
  kind: Kind;
  maxLength: number;
  specialIds: SpecialIds;
}

export { canClean } from "../notices/meanings.js";

export function modelOf(facts: Facts, isVerbatim: boolean): Model {
  const roles = ROLES.map((role, i) => [role, at(facts.specialIds, i)] as const);
  return {
    facts,
    isVerbatim,
    kind: toText(facts.kind) as Kind,
    maxLength: facts.maxLength ?? Infinity,
    specialIds: Object.freeze(Object.fromEntries(roles.filter(([, id]) => id >= 0))),
  };
}
