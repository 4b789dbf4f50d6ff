import { BOOLEAN, checkOptions, COUNT, invalidArgument } from "../checks.js";
import type { Encoded, Handle, Request } from "../engine/handle.js";
import type { Place } from "../engine/inputs.js";
import { at, Flag, ROLES, RowField } from "../engine/protocol.js";
import { allocating, ScitokError } from "../errors.js";
import { MAX_INPUT_LENGTH } from "../limits.js";
import type * as Api from "../types.js";
import { toText } from "../utf8.js";
import { described, grouped, tagOf } from "../wording.js";
import { ALONE, IN_BATCH, Reporter } from "./reporter.js";
import {
  ENCODE_CHECKS,
  framingOf,
  type Model,
  NO_PAD_ID,
  requestFor,
  TENSOR_CHECKS,
  WINDOW_CHECKS,
} from "./request.js";
import { toTensors } from "./tensors.js";
import { TokenTable } from "./token-table.js";
import { cutWindows } from "./windows.js";

type Input = Api.TextInput | Api.ExpressionInput;

const withFlags = (request: Request, flags: number): Request => ({ ...request, flags: request.flags | flags });

function checkBatch(inputs: readonly Input[]): Input[] {
  if (!Array.isArray(inputs)) invalidArgument(`the inputs must be an array, not ${described(inputs)}`);
  return [...(inputs as readonly Input[])];
}

function checkIds(ids: ArrayLike<unknown>): Int32Array {
  if (!/Array$/.test(tagOf(ids))) invalidArgument(`the ids must be an array, not ${described(ids)}`);
  if (ids.length > MAX_INPUT_LENGTH)
    throw new ScitokError(
      "limit",
      `there are ${grouped(ids.length)} ids, over the limit of ${grouped(MAX_INPUT_LENGTH)}`,
    );
  if (ids instanceof Int32Array) return ids;
  return Int32Array.from(ids, (id, index) => {
    const number = typeof id === "bigint" ? Number(id) : id;
    return COUNT[1](number)
      ? (number as number)
      : invalidArgument(`id ${described(id)} at index ${index} is not in the vocabulary`);
  });
}

/** `Tokenizer` in types.ts documents the members. */
export class CoreBackedTokenizer implements Api.Tokenizer {
  readonly kind: Api.Kind;
  readonly vocabSize: number;
  readonly maxLength: number;
  readonly specialIds: Api.SpecialIds;
  readonly binEdges: Float64Array | undefined;
  declare [Symbol.dispose]: () => void;

  readonly #handle: Handle;
  readonly #model: Model;
  readonly #reporter: Reporter;
  #plainRequest: Request | undefined;
  #tokens: TokenTable | undefined;

  constructor(handle: Handle, onWarning: ((notice: Api.Notice) => void) | undefined) {
    const { facts } = handle;
    this.kind = toText(facts.kind) as Api.Kind;
    this.vocabSize = facts.vocabSize;
    this.maxLength = facts.maxLength ?? Infinity;
    const roles = ROLES.map((role, i) => [role, at(facts.specialIds, i)] as const);
    this.specialIds = Object.freeze(Object.fromEntries(roles.filter(([, id]) => id >= 0)));
    this.binEdges = facts.binEdges?.slice();
    this.#handle = handle;
    this.#model = { facts, kind: this.kind, maxLength: this.maxLength, specialIds: this.specialIds };
    this.#reporter = new Reporter(handle, this.#model, onWarning);
    // Older browsers lack the symbol.
    if (typeof Symbol.dispose === "symbol")
      Object.defineProperty(this, Symbol.dispose, { value: () => this.dispose() });
  }

  encode(input: Input, options?: Api.EncodeOptions): Int32Array {
    return this.#run([input], this.#request(options), ALONE).ids;
  }

  encodeBatch(inputs: readonly Input[], options?: Api.EncodeOptions): Int32Array[] {
    const batch = checkBatch(inputs);
    const { ids, rows } = this.#run(batch, this.#request(options), IN_BATCH);
    const { buffer } = ids;
    let start = 0;
    return batch.map((_, row) => {
      const end = at(rows, RowField.size * row + RowField.end);
      const view = new Int32Array(buffer, 4 * start, end - start);
      start = end;
      return view;
    });
  }

  encodeTensors<T = Api.PlainTensor>(
    inputs: readonly Input[],
    options?: Api.EncodeOptions & { Tensor?: Api.TensorClass<T> | undefined },
  ): Api.Tensors<T> {
    const { Tensor, ...checked } = checkOptions(options, TENSOR_CHECKS);
    const request = withFlags(requestFor(this.#model, checked), Flag.padsToLongest);
    const encoded = this.#run(checkBatch(inputs), request, IN_BATCH);
    // Rows of one length need no pad id.
    if (request.padId < 0 && encoded.ids.includes(request.padId)) invalidArgument(NO_PAD_ID);

    const { facts } = this.#model;
    const { opening, closing } = framingOf(this.#model, checked);
    const body = facts.opening.length;
    const listed = facts.types.length > 0 ? facts.types : new Int32Array(body + 1 + closing.length);
    const types = {
      opening: listed.subarray(0, opening.length),
      body: at(listed, body),
      closing: listed.subarray(body + 1, body + 1 + closing.length),
    };
    const layout = {
      padsLeft: (request.flags & Flag.padsLeft) !== 0,
      types: facts.takesTokenTypes ? types : undefined,
    };
    return allocating(() => toTensors(encoded, layout, Tensor)) as Api.Tensors<T>;
  }

  encodeWindows(input: Input, options?: Api.WindowOptions): Iterable<Api.TokenWindow> {
    const { stride = 0, maxLength = this.maxLength, ...checked } = checkOptions(options, WINDOW_CHECKS);
    if (maxLength === Infinity) invalidArgument("cannot cut windows to a maxLength of Infinity; pass a maxLength");
    const { opening, closing } = framingOf(this.#model, checked);
    const room = maxLength - opening.length - closing.length;
    if (room < 1) invalidArgument(`maxLength is ${maxLength}, which leaves no room beside the special tokens`);
    if (stride >= room)
      invalidArgument(
        `stride must be less than ${room}, the number of tokens that a window has beside its special ones`,
      );

    const request = requestFor(this.#model, checked);
    const { ids, offsets = new Uint32Array() } = this.#run([input], withFlags(request, Flag.unbounded), ALONE, true);
    const firstIsOpen = !this.#model.facts.clsPerSegment || offsets[1] === offsets[0];
    const [first, end] = ids.length > 0 ? [firstIsOpen ? opening.length : 0, ids.length - closing.length] : [0, 0];
    const plan = { opening, closing, room, stride, firstIsOpen: firstIsOpen && ids.length > 0 };
    return {
      [Symbol.iterator]: () => cutWindows(ids.subarray(first, end), offsets.subarray(2 * first, 2 * end), plan),
    };
  }

  inspect(input: Input, options?: Api.EncodeOptions): Api.Inspection {
    const request = this.#request(options);
    const table = this.#tokenTable();
    let notices: Api.Notice[] = [];
    const { ids, offsets = new Uint32Array() } = this.#run([input], request, ALONE, true, (encoded) => {
      notices = Array.from(this.#reporter.notices(encoded, [input], request), ([notice]) => notice);
    });
    let tokens: string[] | undefined;
    return {
      ids,
      get tokens() {
        return (tokens ??= allocating(() => Array.from(ids, (id) => table.get(id) ?? "")));
      },
      offsets,
      notices,
    };
  }

  decode(ids: ArrayLike<number | bigint>, options?: { keepSpecialTokens?: boolean | undefined }): string {
    const { keepSpecialTokens = false } = checkOptions(options, { keepSpecialTokens: BOOLEAN });
    return this.#handle.decode(checkIds(ids), keepSpecialTokens);
  }

  tokenToId(token: string): number | undefined {
    if (typeof token !== "string") invalidArgument(`the token must be a string, not ${described(token)}`);
    const id = this.#handle.findToken(token);
    return id < 0 ? undefined : id;
  }

  idToToken(id: number | bigint): string | undefined {
    if (typeof id !== "number" && typeof id !== "bigint")
      invalidArgument(`the id must be a number, not ${described(id)}`);
    return this.#tokenTable().get(Number(id));
  }

  dispose(): void {
    this.#handle.dispose();
    this.#tokens = undefined;
  }

  #tokenTable(): TokenTable {
    return (this.#tokens ??= new TokenTable(this.#handle.listTokens(), this.#model.facts.idLimit));
  }

  #request(options: Api.EncodeOptions | undefined): Request {
    if (options === undefined) return (this.#plainRequest ??= requestFor(this.#model, {}));
    return requestFor(this.#model, checkOptions(options, ENCODE_CHECKS));
  }

  /** A request that tracks of itself is strict. `read` runs before the user's callback, which may dispose of us. */
  #run(
    inputs: readonly Input[],
    request: Request,
    place: Place,
    tracks = false,
    read?: (encoded: Encoded) => void,
  ): Encoded {
    const encoded = this.#handle.encode(inputs, tracks ? withFlags(request, Flag.tracks) : request, place);
    if (request.flags & Flag.tracks) this.#reporter.throwIfLossy(encoded, inputs, request, place);
    read?.(encoded);
    this.#reporter.warnIfMostlyLost(encoded, inputs, request, place);
    return encoded;
  }
}
