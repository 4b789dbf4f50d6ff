import { BOOLEAN, checkOptions, invalidArgument } from "../base/checks.js";
import type { Handle } from "../engine/handle.js";
import { ALONE, checkTexts, IN_BATCH } from "../engine/inputs.js";
import { Flag, RowField } from "../engine/protocol.js";
import { type Encoded, type Request, withFlags } from "../engine/results.js";
import type { Expectations } from "../base/expectations.js";
import { NoticeList } from "../notices/list.js";
import { explained } from "../notices/refusal.js";
import type * as Api from "../base/types.js";
import { described } from "../base/wording.js";
import { decodeStream } from "./decode-stream.js";
import { toInspections } from "./inspection.js";
import {
  type AnyTensorOptions,
  ENCODE_CHECKS,
  READING_CHECKS,
  requestFor,
  TENSOR_CHECKS,
  VARIANT_CHECKS,
  WINDOW_CHECKS,
} from "./request.js";
import { batchRows, checkIds, loneRow } from "./rows.js";
import { type Call, Runner, type Settings } from "./runner.js";
import { encodeTensors } from "./tensors.js";
import { TokenTable } from "./token-table.js";
import { encodeVariant } from "./variant.js";
import { encodeWindows } from "./windows.js";

type Input = Api.TextInput | Api.ExpressionInput;

const idsOf = ({ ids }: Encoded): Int32Array => ids;

function rowsOf({ ids: { buffer }, rows }: Encoded): Int32Array[] {
  const views: Int32Array[] = [];
  for (let field: number = RowField.end, start = 0; field < rows.length; field += RowField.size) {
    const end = rows[field] as number;
    views.push(new Int32Array(buffer, 4 * start, end - start));
    start = end;
  }
  return views;
}

/** `Tokenizer` in types.ts documents the members. */
export class CoreBackedTokenizer implements Api.Tokenizer {
  readonly kind: Api.Kind;
  readonly preset: string | undefined;
  readonly vocabSize: number;
  readonly maxLength: number;
  readonly specialIds: Api.SpecialIds;
  readonly expects: Expectations;
  readonly caseMatters: boolean;
  readonly binEdges: Float64Array | undefined;
  declare [Symbol.dispose]: () => void;

  readonly #runner: Runner;
  #plainRequest: Request | undefined;
  #tokens: TokenTable | undefined;

  constructor(handle: Handle, settings: Settings & { preset?: string | undefined }) {
    this.#runner = new Runner(handle, settings);
    const { model } = this.#runner;
    this.preset = settings.preset;
    this.expects = model.expects;
    this.kind = model.kind;
    this.vocabSize = model.facts.vocabSize;
    this.maxLength = model.maxLength;
    this.specialIds = model.specialIds;
    this.caseMatters = model.facts.caseMatters;
    this.binEdges = model.facts.binEdges?.slice();
    // Older browsers lack the symbol.
    if (typeof Symbol.dispose === "symbol")
      Object.defineProperty(this, Symbol.dispose, { value: () => this.dispose() });
  }

  /** For the package's own modules. */
  static runnerOf(tokenizer: Api.Tokenizer): Runner {
    return tokenizer instanceof CoreBackedTokenizer
      ? tokenizer.#runner
      : invalidArgument(`the tokenizer must be one from loadTokenizer, not ${described(tokenizer)}`);
  }

  encode(input: Input, options?: Api.EncodeOptions): Int32Array {
    return this.#runner.run(this.#loneCall(input, options), idsOf);
  }

  encodeBatch(inputs: readonly Api.BatchRow[], options?: Api.EncodeOptions): Int32Array[] {
    return this.#runner.run(this.#batchCall(inputs, options), rowsOf);
  }

  encodeTensors<T>(inputs: unknown, options?: AnyTensorOptions): Api.Tensors<T> {
    return encodeTensors(this.#runner, inputs, checkOptions(options, TENSOR_CHECKS)) as Api.Tensors<T>;
  }

  encodeWindows(input: Input, options?: Api.WindowOptions): Iterable<Api.TokenWindow> {
    return encodeWindows(this.#runner, input, checkOptions(options, WINDOW_CHECKS));
  }

  encodeVariant(sequence: Api.TextInput, variant: Api.Variant, options?: Api.VariantOptions): Api.EncodedVariant {
    return encodeVariant(this.#runner, sequence, variant, checkOptions(options, VARIANT_CHECKS), this);
  }

  inspect(input: Input, options?: Api.EncodeOptions): Api.Inspection {
    return this.#inspect(this.#loneCall(input, options))[0] as Api.Inspection;
  }

  inspectBatch(inputs: readonly Api.BatchRow[], options?: Api.EncodeOptions): Api.Inspection[] {
    return this.#inspect(this.#batchCall(inputs, options));
  }

  countLost(input: Input, options?: Pick<Api.EncodeOptions, "clean" | "asMeant" | "unit">): Api.LostText[] {
    const { model, scanner } = this.#runner;
    const request = requestFor(model, checkOptions(options, READING_CHECKS));
    const context = this.#runner.contextOf(request, () => input);
    if (this.kind !== "expression") checkTexts([input], ALONE);
    try {
      return new NoticeList(scanner.scan(input, request).records, context).lostText(0);
    } catch (error) {
      throw explained(error, context);
    }
  }

  decode(ids: ArrayLike<number | bigint>, options?: { keepSpecialTokens?: boolean | undefined }): string {
    const { keepSpecialTokens = false } = checkOptions(options, { keepSpecialTokens: BOOLEAN });
    return this.#runner.handle.decode(checkIds(ids), keepSpecialTokens);
  }

  decodeStream(options?: { keepSpecialTokens?: boolean | undefined }): Api.DecodeStream {
    const { keepSpecialTokens = false } = checkOptions(options, { keepSpecialTokens: BOOLEAN });
    return decodeStream(this.#runner.handle, keepSpecialTokens);
  }

  tokenToId(token: string): number | undefined {
    if (typeof token !== "string") invalidArgument(`the token must be a string, not ${described(token)}`);
    const id = this.#runner.handle.findToken(token);
    return id < 0 ? undefined : id;
  }

  idToToken(id: number | bigint): string | undefined {
    if (typeof id !== "number" && typeof id !== "bigint")
      invalidArgument(`the id must be a number, not ${described(id)}`);
    return this.#tokenTable().get(Number(id));
  }

  dispose(): void {
    this.#runner.handle.dispose();
    this.#tokens = undefined;
  }

  #tokenTable(): TokenTable {
    return (this.#tokens ??= new TokenTable(this.#runner.handle.listTokens(), this.#runner.model.facts.idLimit));
  }

  #inspect({ rows, request: asked, place, strict }: Call): Api.Inspection[] {
    const table = this.#tokenTable();
    const request = withFlags(asked, Flag.givesOffsets | Flag.givesNotices);
    return this.#runner.run({ rows, request, place, strict, onlyLooks: true }, (encoded) =>
      toInspections(this.#runner, table, rows, request, encoded),
    );
  }

  #loneCall(input: Input, options: Api.EncodeOptions | undefined): Call {
    const { model } = this.#runner;
    if (options === undefined) {
      this.#plainRequest ??= requestFor(model, {});
      return { rows: { inputs: [input] }, request: this.#plainRequest, place: ALONE, strict: false };
    }
    const checked = checkOptions(options, ENCODE_CHECKS);
    const request = requestFor(model, checked);
    return { rows: loneRow(model, request, input, checked.pair), request, place: ALONE, strict: checked.strict };
  }

  #batchCall(inputs: unknown, options: Api.EncodeOptions | undefined): Call {
    const { model } = this.#runner;
    const checked = checkOptions(options, ENCODE_CHECKS);
    const request = requestFor(model, checked);
    const rows = batchRows(model, request, inputs, checked.pair, IN_BATCH);
    return { rows, request, place: IN_BATCH, strict: checked.strict };
  }
}
