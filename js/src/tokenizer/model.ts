import type { Expectations } from "../base/expectations.js";
import type { Kind, SpecialIds } from "../base/types.js";
import { toText } from "../base/utf8.js";
import { type Facts, ROLES } from "../engine/protocol.js";

/** What the options of a call are checked against. */
export interface Model {
  facts: Facts;
  isVerbatim: boolean;
  kind: Kind;
  maxLength: number;
  specialIds: SpecialIds;
  expects: Expectations;
}

export function modelOf(facts: Facts, expects: Expectations, isVerbatim: boolean): Model {
  const roles = ROLES.map((role, i) => [role, facts.specialIds[i] as number] as const);
  return {
    facts,
    isVerbatim,
    kind: toText(facts.kind) as Kind,
    maxLength: facts.maxLength ?? Infinity,
    specialIds: Object.freeze(Object.fromEntries(roles.filter(([, id]) => id >= 0))),
    expects,
  };
}
