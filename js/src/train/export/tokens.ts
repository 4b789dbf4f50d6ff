// Which tokens are listed as added, and which the config names.
//
// transformers looks for every token that has a role in the text, and many models do not: to RNA-FM "<mask>" is six
// unknown letters. For those the config has split_special_tokens, and tokenizer.json leaves the tokens out of
// added_tokens, since transformers.js goes by that list alone.
import type { InlineToken, Role, Spec, TokenName } from "../../presets/spec.js";
import { cannotSay, type Component, replace } from "./format.js";

export interface AddedToken {
  id: number;
  content: string;
  single_word: boolean;
  lstrip: boolean;
  rstrip: boolean;
  normalized: boolean;
  special: boolean;
}

export class Tokens {
  readonly added: AddedToken[];
  /** The model's own vocabulary, with the other tokens that the library could not number by itself. */
  readonly ids = new Map<string, number>();
  /** Rewrites each other spelling of a token, such as AntiBERTy's "_" for its mask. */
  readonly aliases: Component[] = [];
  readonly #texts: (string | null)[];
  readonly #spec: Spec;

  constructor(spec: Spec) {
    this.#spec = spec;
    const { tokens = [], addedTokens = [] } = spec;
    this.#texts = [...tokens];
    for (const [id, token] of tokens.entries()) if (token !== null) this.ids.set(token, id);
    for (const { id, content } of addedTokens) this.#texts[id] = content;

    const found = this.#found();
    const aliases = found.filter(({ content, token = content }) => content !== this.textOf(token));
    if (aliases.length > 0 && spec.normalizers?.length) cannotSay("a second spelling of a special token");
    const targets = new Set(aliases.map(({ content, token = content }) => this.textOf(token)));
    for (const { content, token = content } of aliases)
      this.aliases.push(replace({ String: content }, this.textOf(token)));
    this.added = found
      .filter((token) => !aliases.includes(token))
      .map((token) => ({
        id: this.idOf(token.token ?? token.content),
        content: token.content,
        single_word: token.singleWord ?? false,
        lstrip: token.stripsLeft ?? false,
        rstrip: token.stripsRight ?? false,
        normalized: targets.delete(token.content) || (token.normalized ?? false),
        special: token.special ?? false,
      }))
      .sort((a, b) => a.id - b.id);
    if (targets.size > 0) cannotSay("a token that is found only under another spelling");

    // The library gives an added token the model's id for it, or else the next one.
    const beyond = addedTokens.filter(({ id, content }) => this.ids.get(content) !== id).sort((a, b) => a.id - b.id);
    const listed = new Set(this.added.map(({ content }) => content));
    const followOn = beyond.every(
      ({ id, content }, at) => id === this.ids.size + at && listed.has(content) && !this.ids.has(content),
    );
    if (followOn && spec.tokenPrefix === null) return;
    if (beyond.length > 0 && spec.model?.type === "Unigram") cannotSay("the ids of this model's added tokens");
    for (const { id, content } of beyond) this.ids.set(content, id);
  }

  get findsSpecialTokens(): boolean {
    return this.added.some(({ special }) => special);
  }

  textOf(token: TokenName): string {
    return typeof token === "string" ? token : (this.#texts[token] ?? cannotSay(`the id ${token}, which has no token`));
  }

  idOf(token: TokenName): number {
    return typeof token === "number" ? token : this.#texts.lastIndexOf(token);
  }

  /** Not where a role would make the library find the token in the text, and we do not. */
  mayHaveRole(text: string): boolean {
    return this.added.some(({ content }) => content === text) === this.findsSpecialTokens;
  }

  roles(): Partial<Record<Role, string>> {
    const roles = Object.entries(this.#spec.roles ?? {}).flatMap(([role, token]) =>
      token === null || token === undefined ? [] : [[role, this.textOf(token)] as const],
    );
    return Object.fromEntries(roles.filter(([, text]) => this.mayHaveRole(text)));
  }

  /** The tokens that are found in the text as wholes. */
  #found(): InlineToken[] {
    const { inline = [], findsSpecialTokens = true, findsOrdinaryTokens = true, addedTokens = [], model } = this.#spec;
    const found = inline.filter(({ special }) => (special ? findsSpecialTokens : findsOrdinaryTokens));
    const { normalizers = [], splitters = [] } = this.#spec;
    if (found.length > 0 || model?.type !== "LongestMatch" || normalizers.length + splitters.length > 0) return found;
    // The longest match finds them too, and it comes to the same if no other token runs into one.
    const special = addedTokens.filter(({ special }) => special).map(({ content }) => ({ content, special: true }));
    const overlaps = (token: string | null): boolean =>
      special.some(
        ({ content }) => token !== content && (token?.includes(content.charAt(0), 1) || token?.startsWith(content)),
      );
    return this.#texts.some(overlaps) ? [] : special;
  }
}
