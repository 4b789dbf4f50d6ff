export type Kind = "dna" | "rna" | "protein" | "molecule" | "text" | "expression";

/** A string, or UTF-8 bytes. */
export type TextInput = string | Uint8Array;

export type NumberArray =
  | readonly number[]
  | Float64Array
  | Float32Array
  | Int32Array
  | Uint32Array
  | Int16Array
  | Uint16Array
  | Int8Array
  | Uint8Array;

/** One value for each gene, in the model's order. */
export type ExpressionInput = NumberArray;

/** Later releases may add codes. */
export type NoticeCode =
  "unknown" | "dropped" | "replaced" | "out-of-range" | "extra-special" | "too-long" | "truncated" | "unknown-class";

/** One run of the same trouble. `start` and `end` index the input, as offsets do. */
export interface Notice {
  code: NoticeCode;
  start: number;
  end: number;
  message: string;
}

export interface WindowOptions {
  /** With `false`, no special token is added. Default `true`. */
  addSpecialTokens?: boolean | undefined;
  /** The most tokens, special ones included. Defaults to the model's limit. */
  maxLength?: number | undefined;
  /** How many tokens neighbouring windows share. Default 0. */
  stride?: number | undefined;
  /** Throw where `inspect` would give a notice other than `truncated`. */
  strict?: boolean | undefined;
  /** For pasted DNA, RNA or protein: upper-case it, drop white space and digits, and read T or U as the model does. */
  clean?: boolean | undefined;
  /** Positions in the input, from 0. The tokens that cover them become the mask id. */
  mask?: NumberArray | undefined;
  /** Expression only: `"tpm"` applies log10(1 + x) first. */
  unit?: "tpm" | undefined;
  /** NatureLM only. Wins over `addSpecialTokens`. */
  prependBos?: boolean | undefined;
  /** NatureLM only. Wins over `addSpecialTokens`. */
  appendEos?: boolean | undefined;
}

export interface EncodeOptions extends Omit<WindowOptions, "stride"> {
  /** Cut to `maxLength`. As in transformers, it is on if `maxLength` is given without `padding`. */
  truncation?: boolean | undefined;
  /** `true` is `"longest"`. */
  padding?: boolean | "longest" | "max_length" | undefined;
  paddingSide?: "left" | "right" | undefined;
  truncationSide?: "left" | "right" | undefined;
  padId?: number | undefined;
}

export interface Inspection {
  ids: Int32Array;
  /** The vocabulary's strings, made when first read. */
  readonly tokens: string[];
  /** A start and an end in the input for each token; they are equal for a token that was added. */
  offsets: Uint32Array;
  notices: Notice[];
}

export interface TokenWindow {
  ids: Int32Array;
  start: number;
  end: number;
}

export interface PlainTensor {
  type: "int64";
  data: BigInt64Array;
  dims: [rows: number, columns: number];
}

/** The `Tensor` of onnxruntime or transformers.js. */
export type TensorClass<T> = new (type: "int64", data: BigInt64Array, dims: number[]) => T;

/** Named as the model's inputs are. */
export type Tensors<T = PlainTensor> = { input_ids: T; attention_mask: T; token_type_ids?: T };

export type SpecialIds = Readonly<Partial<Record<"pad" | "unk" | "cls" | "sep" | "mask" | "bos" | "eos", number>>>;

// `Symbol.dispose` is only typed where the user's TypeScript settings have it.
type DisposeKey = SymbolConstructor extends { readonly dispose: infer Key extends symbol } ? Key : never;

export interface Tokenizer<Input = TextInput | ExpressionInput> extends Record<DisposeKey, () => void> {
  readonly kind: Kind;
  /** Python's `len(tokenizer)`. */
  readonly vocabSize: number;
  /** The model's limit in tokens, or `Infinity`. */
  readonly maxLength: number;
  readonly specialIds: SpecialIds;
  /** Expression only: the edges of the bins, in the unit of the input. */
  readonly binEdges: Float64Array | undefined;

  encode(input: Input, options?: EncodeOptions): Int32Array;
  /** The rows are views of one buffer. */
  encodeBatch(inputs: readonly Input[], options?: EncodeOptions): Int32Array[];
  /** Padded to the longest row. */
  encodeTensors<T = PlainTensor>(
    inputs: readonly Input[],
    options?: EncodeOptions & { Tensor?: TensorClass<T> | undefined },
  ): Tensors<T>;
  /** Slices of the whole tokenization, each with its own special tokens. */
  encodeWindows(input: Input, options?: WindowOptions): Iterable<TokenWindow>;
  /** The ids, with what each stands for and what was lost. */
  inspect(input: Input, options?: EncodeOptions): Inspection;
  /** The input as a person writes it. */
  decode(
    ids: NumberArray | readonly bigint[] | BigInt64Array | BigUint64Array,
    options?: { keepSpecialTokens?: boolean | undefined },
  ): string;
  tokenToId(token: string): number | undefined;
  idToToken(id: number | bigint): string | undefined;
  /** Optional: a forgotten tokenizer is freed too. Results stay valid. */
  dispose(): void;
}
