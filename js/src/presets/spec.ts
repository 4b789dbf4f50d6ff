// A tokenizer as JSON. cpp/formats/spec_fields.cpp is the other side, and cpp/spec says what each stage does.
import type { Expectations } from "../base/expectations.js";
import type { Kind } from "../base/types.js";

export const SPEC_FORMAT = "scitok-spec-1";

/** A token's text or its id. `specOf` always gives the id, and writes out every default. */
export type TokenName = string | number;

export type Role = "bos" | "eos" | "unk" | "sep" | "pad" | "cls" | "mask";

/** `blank` is U+0020 alone, and `python-space` also has the four ASCII separators. */
export type CharacterClass =
  "none" | "blank" | "space" | "python-space" | "space-and-control" | "punctuation" | "number" | "metaspace";

export type Pattern =
  /** A regular expression is in Oniguruma's syntax. */
  | { type: "Literal" | "Regex"; text: string }
  | { type: "Character"; characters: CharacterClass }
  /** The patterns of Hugging Face's `Whitespace` and `ByteLevel`. */
  | { type: "Word" | "Gpt2" }
  /** Atoms, bonds and ring labels. `arrow` joins `>>`, and `extended` adds `%(123)` and `|`. */
  | { type: "Smiles"; dialect?: "plain" | "arrow" | "extended" };

export type Stage =
  | { type: "Uppercase" | "Lowercase" | "BertCleanup" | "IdeographSpacing" | "Nmt" | "ByteLevel" }
  | { type: "NormalForm"; form: "NFC" | "NFD" | "NFKC" | "NFKD" }
  | { type: "Strip"; left: boolean; right: boolean; characters?: CharacterClass }
  | { type: "StripAccents"; nonspacingOnly?: boolean }
  | { type: "Replace"; pattern: Pattern; content: string }
  /** Reads each ASCII letter as the substitute in its place. With a `loss`, that gets a notice. */
  | { type: "Substitute"; letters: string; substitutes: string; loss?: "none" | "replaced" | "lower-cased" }
  | { type: "Prepend"; prefix: string; when?: "always" | "missing" | "missing-from-first-segment" }
  /** Puts the separator between all characters, or between those inside `tags`: opening, closing, opening... */
  | { type: "Intersperse"; separator: string; tags?: string[] }
  /** SentencePiece's character map, in Base64. */
  | { type: "Precompiled"; map: string; followsSentencePiece?: boolean }
  | {
      type: "Split";
      pattern: Pattern;
      behaviour: "Removed" | "Isolated" | "MergedWithPrevious" | "MergedWithNext" | "Contiguous";
      invert?: boolean;
    }
  | { type: "FixedLength"; length: number };

/** What turns each piece that the splitters cut into ids. */
export type SpecModel =
  /** One token for the piece; or the longest token at each place, as EsmTokenizer finds it. */
  | { type: "WordLevel" | "LongestMatch" }
  | { type: "WordPiece"; prefix?: string; longestWord?: number }
  /** A score for each id. A token whose score is `null` is never chosen. */
  | { type: "Unigram"; scores: (number | null)[]; byteFallback?: boolean; followsSentencePiece?: boolean }
  | {
      type: "Bpe";
      /** Four numbers for each merge, in order of rank: the ids of left, right and result, and the rank. */
      merges?: number[];
      dropsUnknown?: boolean;
      fusesUnknown?: boolean;
      byteFallback?: boolean;
      ignoresMerges?: boolean;
      prefix?: string;
      suffix?: string;
    }
  | { type: "Characters"; skips?: CharacterClass }
  /** A token for each byte. One that has no token is read as `unknown`, with a notice. */
  | { type: "Bytes"; refuses?: string }
  /** A token for each byte: its ASCII character, or else such as `<0x0A>`. */
  | { type: "ProseBytes" }
  /** A token for the `k` characters at each `step`, which is `k` by default. */
  | { type: "Kmers"; k: number; step?: number | undefined; tail: "dropped" | "unknown" | "refused" }
  /** A k-mer where one fits, and else one character: of `singles`, unless that is empty. */
  | { type: "KmerOrSingle"; k: number; singles?: string }
  /** Up to `k` capital letters, or any other character. */
  | { type: "LetterRuns"; k: number }
  | { type: "FormulaItem"; bare: "space-groups" | "markers" | "numbers" };

/** From text to ids, in this order: inline tokens, normalizers, normalized inline tokens, splitters, the model. */
export interface Pipeline {
  /** Which of the inline tokens are looked for. Default: both kinds. */
  findsSpecialTokens?: boolean;
  findsOrdinaryTokens?: boolean;
  normalizers?: Stage[];
  /** What the normalized inline tokens go through, if not the normalizers. */
  inlineNormalizers?: Stage[];
  splitters?: Stage[];
  model?: SpecModel;
  /** What stands for text that has no token. By default the role `unk`; `null` makes such text an error. */
  unknown?: TokenName | null;
  /** The model reads the tokens with this prefix, added ones too, as if they had none. `null`: `tokens` alone. Default "". */
  tokenPrefix?: string | null;
}

/** Text that is found in the input before the model sees it. The flags are Hugging Face's. */
export interface InlineToken {
  content: string;
  /** By default the token that is written as `content`. */
  token?: TokenName;
  special?: boolean;
  normalized?: boolean;
  singleWord?: boolean;
  stripsLeft?: boolean;
  stripsRight?: boolean;
  stripsAsPython?: boolean;
}

export interface Decoder {
  type:
    | "Spaces"
    | "WordPiece"
    | "WordSuffix"
    | "Metaspace"
    | "Ctc"
    | "ByteLevel"
    | "ByteFallback"
    | "Replace"
    | "Strip"
    | "Fuse";
  /** A prefix, a suffix, a replacement, or CTC's pad token. */
  content?: string;
  /** What is replaced, or CTC's word delimiter. */
  pattern?: Pattern;
  cleansUp?: boolean;
  fromStart?: number;
  fromEnd?: number;
}

export interface PairPart {
  source: "token" | "first" | "second";
  token?: TokenName | null;
  /** The token type. */
  type?: number;
}

/**
 * All there is to know about a tokenizer. A preset's Spec may be laid over a model's files: then their tokens and
 * roles stay, a `model` replaces their pipeline, and stages without a `model` go before theirs.
 */
export interface Spec extends Pipeline {
  /** `loadTokenizer` knows a Spec by this. */
  format?: typeof SPEC_FORMAT;
  /** If absent, it is told from the vocabulary. */
  kind?: Kind | undefined;

  /** The model's own vocabulary, in the order of its ids. `null` is an id that has no token. */
  tokens?: (string | null)[];
  /** Tokens that are laid over those. By default the roles' tokens, as special ones. */
  addedTokens?: { content: string; id: number; special?: boolean }[];
  roles?: Partial<Record<Role, TokenName | null | undefined>>;
  /** By default the roles' tokens. */
  inline?: InlineToken[];

  /** What the model's authors do to a text before all else. */
  preparation?: Stage[];
  /** NatureLM's tags. The Spec's own pipeline then reads prose. */
  tags?: {
    /** If given, the vocabulary gains the tags, these, and the tokens for residues, bases and formulas. */
    tokens?: string[];
    /** How many of the tags the model knows. */
    count?: number;
    padding?: CharacterClass;
    stripsProse?: boolean;
    acceptsStrayClose?: boolean;
  } & Partial<Record<"molecule" | "protein" | "formula" | "dna" | "dnaKmers" | "rna", Pipeline>>;
  /** Equal bins for numbers, in the place of a pipeline. Without `tokens`, each gets one, and then come pad, mask and cls. */
  bins?: { count: number; min: number; max: number; divisor: number };
  decoders?: Decoder[];

  opening?: readonly TokenName[] | undefined;
  closing?: readonly TokenName[] | undefined;
  /** The token type of each opening token, of the sequence, and of each closing token. Empty if all are 0. */
  types?: number[];
  /** transformers' Python classes and its Rust library cut a pair differently. */
  pair?: { parts: PairPart[]; followsPython?: boolean };
  /** Each stretch between inline tokens gets the opening token. */
  clsPerSegment?: boolean;
  /** A sequence that ends in the closing token gets no second one. */
  closesOnce?: boolean;
  /** Each call may choose its ends, and the next two hold where it does not. */
  endsAreOptional?: boolean;
  opensByDefault?: boolean;
  closesByDefault?: boolean;

  /** In tokens. */
  maxLength?: number | undefined;
  /** How many values the model takes. */
  valueCount?: number;
  padsLeft?: boolean;
  truncatesLeft?: boolean;
  takesTokenTypes?: boolean;
  /** A general tokenizer, which may know residues or k-mers only as words with spaces between them. */
  mayNeedSpaces?: boolean;
  expects?: Expectations;
}
