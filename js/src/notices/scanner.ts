// Asks the core what it makes of an input, for the sake of the notices alone.
import type { Handle } from "../engine/handle.js";
import { ALONE } from "../engine/inputs.js";
import { Flag } from "../engine/protocol.js";
import { type Request, withFlags } from "../engine/results.js";
import { type LongText, Stream, streamSizes } from "../engine/stream.js";
import { ScitokError } from "../base/errors.js";
import { presetWithSameTokens, type Suggestion } from "../loading/suggest.js";
import type { Source } from "./text.js";
import { isLoss, NoticeTable } from "./table.js";

export { excerpt, type Source } from "./text.js";

/** A request that leaves all of the input in sight: it neither cuts nor masks. */
export const wholeRequest = (cleans: boolean, isTpm = false): Request => ({
  flags: Flag.addsOpening | (cleans ? Flag.cleans : 0),
  maxLength: -1,
  stride: -1,
  padId: -1,
  masked: undefined,
  isTpm,
});

/** Whether the notices so far, of which those that end before `position` are final, are all that is wanted. */
export type IsEnough = (notices: NoticeTable, position: number) => boolean;

/** How often a character is repeated to see whether it is lost for its own sake: enough to make a k-mer. */
const PROBE_LENGTH = 24;

export class Scanner {
  readonly handle: Handle;
  readonly #isLostAlone = new Map<string, boolean>();

  #twin: { preset: Suggestion | undefined } | undefined;

  constructor(handle: Handle) {
    this.handle = handle;
  }

  /** The notices of an input of any length, in bounded memory where the model allows. */
  scan(input: Source, request: Request, isEnough?: IsEnough): NoticeTable {
    const { handle } = this;
    const text = input as LongText;
    if (handle.facts.binEdges || input.length <= (isEnough ? streamSizes.part : streamSizes.longest)) {
      const whole = handle.facts.binEdges || typeof text === "string" ? input : text.subarray(0, text.length);
      return new NoticeTable(handle.encode({ inputs: [whole] }, withFlags(request, Flag.givesNotices), ALONE).notices);
    }
    const stream = new Stream(handle, request, text);
    try {
      const results = stream.read(text, () => {
        const { notices, position } = stream.progress();
        return isEnough?.(new NoticeTable(notices), position) ?? false;
      });
      while (!results.next().done);
      return new NoticeTable(stream.progress().notices.slice());
    } finally {
      stream.close();
    }
  }

  /** As `scan`, but undefined if the model refuses the input. */
  attempt(input: Source, request: Request, isEnough?: IsEnough): NoticeTable | undefined {
    try {
      return this.scan(input, request, isEnough);
    } catch (error) {
      if (error instanceof ScitokError && error.code !== "disposed") return undefined;
      throw error;
    }
  }

  /** The built-in preset that has this model's vocabulary, if one does. */
  get twin(): Suggestion | undefined {
    return (this.#twin ??= { preset: presetWithSameTokens(this.handle) }).preset;
  }

  /** Whether the model sees all of a text. */
  readsWhole(text: string, cleans: boolean): boolean {
    return this.attempt(text, wholeRequest(cleans))?.find(isLoss) === -1;
  }

  /** Whether a character is lost for its own sake, and not for that of its neighbours in a k-mer or a word. */
  isLostAlone(character: string, cleans: boolean): boolean {
    const key = `${Number(cleans)}${character}`;
    let isLost = this.#isLostAlone.get(key);
    if (isLost === undefined) {
      const losesStart = (text: string): boolean =>
        this.attempt(text, wholeRequest(cleans))?.overlapTest(isLoss)(0, 1) ?? true;
      isLost = losesStart(character) && losesStart(character.repeat(PROBE_LENGTH));
      if (character < "\x80") this.#isLostAlone.set(key, isLost);
    }
    return isLost;
  }
}
