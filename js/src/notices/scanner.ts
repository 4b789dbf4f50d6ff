// Asks the core what it makes of an input, for the sake of the notices alone.
import { ScitokError } from "../base/errors.js";
import type { Kind, NoticeCode, NoticeFix } from "../base/types.js";
import type { Handle } from "../engine/handle.js";
import { ALONE } from "../engine/inputs.js";
import { Flag } from "../engine/protocol.js";
import { type Request, withFlags } from "../engine/results.js";
import { type LongText, Stream, streamSizes } from "../engine/stream.js";
import { isLoss } from "./meanings.js";
import { NoticeTable } from "./table.js";
import type { AnyInput } from "./text.js";

/** A request that neither cuts nor masks. */
export const wholeRequest = ({ clean, unit }: NoticeFix = {}): Request => ({
  flags: Flag.addsOpening | (clean ? Flag.cleans : 0),
  maxLength: -1,
  stride: -1,
  padId: -1,
  masked: undefined,
  isTpm: unit === "tpm",
});

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
/** A whole number of k-mers for the usual k. */
const KMER_RUN = 24;

export class Scanner {
  readonly handle: Handle;
  readonly kind: Kind;
  readonly #losses = new Map<string, NoticeCode | undefined>();
  readonly #mended = new Map<string, RegExp>();
  #wordSize: number | undefined;
  #confusesCase: boolean | undefined;

  constructor(handle: Handle, kind: Kind) {
    this.handle = handle;
    this.kind = kind;
  }

  /**
   * The notices of an input of any length, in bounded memory where the model allows. A text is read no further once
   * the notices so far are enough.
   */
  scan(input: AnyInput, request: Request, areEnough?: (notices: NoticeTable) => boolean): NoticeTable {
    const { handle } = this;
    const text = input as LongText;
    const isValues = this.kind === "expression";
    if (isValues || input.length <= (areEnough ? streamSizes.chunk : streamSizes.longest)) {
      const whole = isValues || typeof text === "string" ? input : text.subarray(0, text.length);
      return new NoticeTable(handle.encode({ inputs: [whole] }, withFlags(request, Flag.givesNotices), ALONE).notices);
    }
    const stream = new Stream(handle, request, text);
    try {
      const isEnough = areEnough && ((): boolean => areEnough(new NoticeTable(stream.progress().notices)));
      for (const results = stream.read(text, isEnough); !results.next().done;);
      return new NoticeTable(stream.progress().notices.slice());
    } finally {
      stream.close();
    }
  }

  /** The notices of all of an input with this fix. Undefined if the model refuses it. */
  attempt(input: AnyInput, fix?: NoticeFix): NoticeTable | undefined {
    try {
      return this.scan(input, wholeRequest(fix));
    } catch (error) {
      if (error instanceof ScitokError && error.code !== "disposed") return undefined;
      throw error;
    }
  }

  /** For a model that needs spaces: how many letters stand between them. */
  get wordSize(): number {
    const isToken = (word: string): boolean => this.handle.findToken(word) >= 0;
    return (this.#wordSize ??= [6, 5, 4, 3].find((k) => isToken("A".repeat(k)) || isToken("a".repeat(k))) ?? 1);
  }

  /** Whether the model lower-cases a letter into another of its tokens, which only notices show. */
  get confusesCase(): boolean {
    if (this.#confusesCase !== undefined) return this.#confusesCase;
    const notices = this.kind === "text" || this.kind === "expression" ? undefined : this.attempt(LETTERS);
    const index = notices?.find((_, index) => notices.read(index).cause === "lower-cased") ?? -1;
    return (this.#confusesCase = index >= 0);
  }

  /** How a character is lost for its own sake, and not for that of its neighbours in a k-mer or a word. */
  lossOf(character: string, cleans: boolean): NoticeCode | undefined {
    const key = `${Number(cleans)}${character}`;
    if (this.#losses.has(key)) return this.#losses.get(key);
    const lossIn = (length: number): NoticeCode | undefined => {
      const notices = this.attempt(character.repeat(length), cleans ? { clean: true } : {});
      const index = notices?.find((code, index) => isLoss(code) && notices.start(index) === 0) ?? -1;
      return notices ? (index < 0 ? undefined : notices.code(index)) : "refused";
    };
    const loss = lossIn(1) && lossIn(this.handle.facts.needsSpaces ? this.wordSize : KMER_RUN);
    if (character < "\x80") this.#losses.set(key, loss);
    return loss;
  }

  /** Matches those of some letters, digits or blanks that are lost unless they are cleaned. */
  mendable(characters = LETTERS): RegExp {
    let pattern = this.#mended.get(characters);
    if (!pattern) {
      const helps = (one: string): boolean => ![undefined, this.lossOf(one, true)].includes(this.lossOf(one, false));
      this.#mended.set(characters, (pattern = new RegExp(`[${[...characters].filter(helps).join("")}]`)));
    }
    return pattern;
  }
}
