import type { Expectations } from "./expectations.js";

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

/** What befell the input. Later releases may add codes. */
export type NoticeCode =
  | "unknown"
  | "dropped"
  | "replaced"
  | "out-of-range"
  | "extra-special"
  | "mask-lost"
  | "too-long"
  | "truncated"
  | "wrong-unit"
  | "wrong-length"
  | "already-split"
  | "wrong-form"
  | "refused"
  | "mended";

/** Why it did; docs/api.md explains each. Later releases may add causes. */
export type NoticeCause =
  | "not-in-vocabulary"
  | "letter-case"
  | "white-space"
  | "digit"
  | "t-or-u"
  | "stop"
  | "short-tail"
  | "needs-spaces"
  | "spelling"
  | "already-kmers"
  | "fasta-title"
  | "three-letter-codes"
  | "mask-as-text"
  | "invalid-unicode"
  | "read-as-padding"
  | "substitution"
  | "lower-cased"
  | "not-sequence"
  | "other-kind"
  | "missing-value"
  | "below-bins"
  | "above-bins"
  | "outlier"
  | "not-tpm"
  | "value-count"
  | "special-token"
  | "length"
  | "mask-cut"
  | "mask-uncovered";

/** Encode options. One of them is set. */
export interface NoticeFix {
  clean?: true;
  truncation?: true;
  unit?: "tpm";
}

/**
 * What becomes of input that has a notice, unless the tokenizer is `verbatim`.
 * - `accept`: it is lost for what it is, and the ids are handed over.
 * - `fix`: it is lost for how it is written, and has one meaning. A call throws `lossy`; a file is read with the `fix`.
 * - `refuse`: its meaning is in doubt, or the model gives no ids for it. A call throws, and a file is refused.
 */
export type Verdict = "accept" | "fix" | "refuse";

/** Plain data about one run of input. `start` and `end` index the input, as offsets do. */
export interface Notice {
  code: NoticeCode;
  cause: NoticeCause;
  verdict?: Verdict;
  /** The ids do not say what stands in its range. */
  isLoss?: boolean;
  start: number;
  end: number;
  /** What is wrong, and where. */
  problem: string;
  /** `problem`, and what to do about it. */
  message: string;
  /** A remedy that lies in the input, and names no option. */
  advice?: string;
  /** The options that remove this notice, if some do. */
  fix?: NoticeFix;
  /** It is about the second sequence of a pair, which `start` and `end` then index. */
  pair?: true;
}

/** Text that a model does not know, drops, or reads as something else. */
export interface LostText {
  code: "unknown" | "dropped" | "replaced";
  /** One character; or the start of a run in which none is at fault by itself. */
  text: string;
  /** How many characters are lost so. */
  count: number;
  /** Where it is first lost, and the input around that place. */
  start: number;
  context: string;
}

export interface WindowOptions {
  /** With `false`, no special token is added. Default `true`. */
  addSpecialTokens?: boolean | undefined;
  /** The most tokens, special ones included. Defaults to the model's limit. */
  maxLength?: number | undefined;
  /** How many tokens neighbouring windows share. Default 0. */
  stride?: number | undefined;
  /** Gives each window `offsets`. */
  offsets?: boolean | undefined;
  /** Throw where `inspect` would give a notice other than `truncated`. */
  strict?: boolean | undefined;
  /** For pasted DNA, RNA or protein: upper-case it, drop white space and digits, and read T or U as the model does. */
  clean?: boolean | undefined;
  /** Read it as a file is read: mend what has one meaning, with a `mended` notice for each cause. */
  asMeant?: boolean | undefined;
  /** Positions in the input, from 0. The tokens that cover them become the mask id. */
  mask?: NumberArray | undefined;
  /** Expression only: `"tpm"` applies log10(1 + x) first. */
  unit?: "tpm" | undefined;
  /** NatureLM only. Wins over `addSpecialTokens`. */
  prependBos?: boolean | undefined;
  /** NatureLM only. Wins over `addSpecialTokens`. */
  appendEos?: boolean | undefined;
}

export interface EncodeOptions extends Omit<WindowOptions, "stride" | "offsets"> {
  /** A second sequence, as transformers' `text_pair`. */
  pair?: TextInput | undefined;
  /** Cut to `maxLength`; `true` is `"longest_first"`. As in transformers, it is on if `maxLength` is given without `padding`. */
  truncation?: boolean | "longest_first" | "only_first" | "only_second" | undefined;
  /** `true` is `"longest"`. */
  padding?: boolean | "longest" | "max_length" | undefined;
  paddingSide?: "left" | "right" | undefined;
  truncationSide?: "left" | "right" | undefined;
  padId?: number | undefined;
}

export interface TensorOptions<T = PlainTensor, Type extends TensorType = "int64"> extends EncodeOptions {
  Tensor?: TensorClass<T, Type> | undefined;
  /** Default `"int64"`. */
  dtype?: Type | undefined;
  /** Pads the rows on to a multiple of this length. By default, the model's `expects.tokenMultiple`. */
  padToMultipleOf?: number | undefined;
  /** Adds `special_tokens_mask`, which is 1 for added tokens and padding. */
  specialTokensMask?: boolean | undefined;
  /** Whether to give `token_type_ids`. By default, if the model takes them. */
  tokenTypeIds?: boolean | undefined;
  /** Adds `offset_mapping`. */
  offsets?: boolean | undefined;
}

/** A row's own `pair` and `mask` win over the options. */
export type BatchRow<Input = TextInput | ExpressionInput> =
  Input | { input: Input; pair?: TextInput | undefined; mask?: NumberArray | undefined };

/** A row that is encoded already, such as a window, an allele or a row of `encodeRecords`. */
export interface EncodedRow {
  ids: NumberArray;
  offsets?: NumberArray | undefined;
  tokenTypeIds?: NumberArray | undefined;
}

/** `ref` at `position`, from 0, becomes `alt`; or a notation that counts letters from 1: "K2A:A4G", "p.Thr5del", "g.20A>T". */
export type Variant = { position: number; ref: string; alt: string } | string;

export interface VariantOptions extends EncodeOptions {
  /** How many positions to encode on each side of the variant. By default, all. */
  flank?: number | undefined;
  /** In place of `flank`: how many letters each allele has, with the variant in the middle. */
  length?: number | undefined;
  /** The number that a notation gives to the sequence's first letter. Default 1. */
  firstPosition?: number | undefined;
  /** Gives each allele `offsets` and `changes`. */
  offsets?: boolean | undefined;
}

export interface EncodedAllele {
  ids: Int32Array;
  /** The ids that are left once those at the start, and then at the end, that both alleles share are set aside. */
  changed: [start: number, end: number];
  /** With the option `offsets`: a start and an end for each token in this allele's whole sequence, or 0 and 0 for a special one. */
  offsets?: Uint32Array;
  /** With the option `offsets`: `changed` without the tokens in it that both alleles have. The nth range of `alt` replaces the nth of `ref`. */
  changes?: [start: number, end: number][];
}

export interface EncodedVariant {
  /** The stretch of the reference that was encoded. */
  start: number;
  end: number;
  ref: EncodedAllele;
  alt: EncodedAllele;
}

export interface Inspection {
  ids: Int32Array;
  /** The vocabulary's strings, made when first read. */
  readonly tokens: string[];
  /** A start and an end in the input for each token; they are equal for a token that was added. */
  offsets: Uint32Array;
  notices: Notice[];
  /** For each position of the input, the index of the first token that covers it, or -1. Made when first read. */
  readonly positionToToken: Int32Array;
}

export interface TokenWindow {
  ids: Int32Array;
  start: number;
  end: number;
  /** With the option `offsets`: a start and an end in the whole input for each token, or 0 and 0 for a special one. */
  offsets?: Uint32Array;
}

export type TensorType = "int64" | "int32";
type TensorData<Type extends TensorType> = Type extends "int64" ? BigInt64Array : Int32Array;

export interface PlainTensor<Type extends TensorType = "int64"> {
  type: Type;
  data: TensorData<Type>;
  /** `offset_mapping` has a third, which is 2. */
  dims: [rows: number, columns: number];
}

/** The `Tensor` of onnxruntime or transformers.js. */
export type TensorClass<T, Type extends TensorType = "int64"> = new (
  type: Type,
  data: TensorData<Type>,
  dims: number[],
) => T;

/** Named as the model's inputs are. */
export type Tensors<T = PlainTensor> = {
  input_ids: T;
  attention_mask: T;
  token_type_ids?: T;
  special_tokens_mask?: T;
  offset_mapping?: T;
};

/** Decodes ids as a model gives them. Together the texts equal `decode` of all the ids. */
export interface DecodeStream {
  /** The text that this id has made final, which may be empty. */
  step(id: number | bigint): string;
  /** The rest. The next id starts a new text. */
  end(): string;
}

export type SpecialIds = Readonly<Partial<Record<"pad" | "unk" | "cls" | "sep" | "mask" | "bos" | "eos", number>>>;

// `Symbol.dispose` is only typed where the user's TypeScript settings have it.
type DisposeKey = SymbolConstructor extends { readonly dispose: infer Key extends symbol } ? Key : never;

export interface Tokenizer<Input = TextInput | ExpressionInput> extends Record<DisposeKey, () => void> {
  readonly kind: Kind;
  /** The preset that was named, or that a folder was recognized as. */
  readonly preset: string | undefined;
  /** Python's `len(tokenizer)`. */
  readonly vocabSize: number;
  /** The model's limit in tokens, or `Infinity`. */
  readonly maxLength: number;
  readonly specialIds: SpecialIds;
  /** What the model asks of its input beyond the tokens. */
  readonly expects: Expectations;
  /** Letter case has a meaning, as for gLM2 and SaProt: read this model's files with `keepCase`. */
  readonly caseMatters: boolean;
  /** Expression only: the edges of the bins, in the unit of the input. */
  readonly binEdges: Float64Array | undefined;

  encode(input: Input, options?: EncodeOptions): Int32Array;
  /** The rows are views of one buffer. */
  encodeBatch(inputs: readonly BatchRow<Input>[], options?: EncodeOptions): Int32Array[];
  /** Padded to the longest row. */
  encodeTensors<T = PlainTensor<"int32">>(
    inputs: readonly (BatchRow<Input> | EncodedRow)[],
    options: TensorOptions<T, "int32"> & { dtype: "int32" },
  ): Tensors<T>;
  encodeTensors<T = PlainTensor>(
    inputs: readonly (BatchRow<Input> | EncodedRow)[],
    options?: TensorOptions<T>,
  ): Tensors<T>;
  /** Slices of the whole tokenization, each with its own special tokens. A long input is tokenized as they are read. */
  encodeWindows(input: Input, options?: WindowOptions): Iterable<TokenWindow>;
  /** The ids of a sequence without and with a variant, and which of them differ. */
  encodeVariant(sequence: TextInput, variant: Variant, options?: VariantOptions): EncodedVariant;
  /** The ids, with what each stands for and what was lost. */
  inspect(input: Input, options?: EncodeOptions): Inspection;
  /** The rows' `ids` are views of one buffer, and so are their `offsets`. */
  inspectBatch(inputs: readonly BatchRow<Input>[], options?: EncodeOptions): Inspection[];
  /** The characters that are unknown, dropped or replaced, the most frequent first. */
  countLost(input: Input, options?: Pick<EncodeOptions, "clean" | "asMeant" | "unit">): LostText[];
  /** The input as a person writes it. */
  decode(
    ids: NumberArray | readonly bigint[] | BigInt64Array | BigUint64Array,
    options?: { keepSpecialTokens?: boolean | undefined },
  ): string;
  decodeStream(options?: { keepSpecialTokens?: boolean | undefined }): DecodeStream;
  tokenToId(token: string): number | undefined;
  idToToken(id: number | bigint): string | undefined;
  /** Optional: a forgotten tokenizer is freed too. Results stay valid. */
  dispose(): void;
}
