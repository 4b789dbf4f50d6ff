import type { Memory } from "./memory.js";

// ErrorCode in cpp/core/error.h
export const ERROR_CODES = [
  "invalid-argument",
  "invalid-input",
  "invalid-model",
  "unsupported",
  "not-found",
  "limit",
] as const;

// NoticeCode in cpp/core/notice.h
export const NOTICE_CODES = [
  "unknown",
  "dropped",
  "replaced",
  "out-of-range",
  "extra-special",
  "mask-lost",
  "too-long",
  "truncated",
  "wrong-unit",
  "wrong-length",
  "already-split",
  "wrong-form",
  "mended",
] as const;

// NoticeCause in cpp/core/notice.h
export const STAGE_CAUSES = [
  undefined,
  "read-as-padding",
  "lower-cased",
  "not-sequence",
  "letter-case",
  "t-or-u",
  "white-space",
  "digit",
  "stop",
  "spelling",
  "fasta-title",
  "three-letter-codes",
] as const;

// Transform in cpp/text/host.h
export const TRANSFORMS = ["nfc", "nfd", "nfkc", "nfkd", "upper", "lower"] as const;

// Role in cpp/pipeline/facts.h
export const ROLES = ["bos", "eos", "unk", "sep", "pad", "cls", "mask"] as const;

// Property in cpp/text/unicode.h
export const Property = {
  letter: 1,
  number: 2,
  space: 4,
  word: 8,
  punctuation: 16,
  mark: 32,
  nonspacingMark: 64,
  control: 128,
  changesUpper: 256,
  changesLower: 512,
} as const;

// InputForm in cpp/pipeline/request.h
export const InputForm = { ascii: 0, string: 1, brokenString: 2, bytes: 3, float64: 4, float32: 5, tpm: 6 } as const;

// InputRole in cpp/pipeline/request.h
export const InputRole = { first: 0, second: 1, mask: 2 } as const;

// Flag in cpp/bindings/tokenizer.cpp
export const Flag = {
  addsOpening: 1,
  addsClosing: 2,
  cleans: 4,
  givesOffsets: 8,
  givesNotices: 16,
  givesTypes: 32,
  truncatesLeft: 64,
  padsLeft: 128,
  padsToLongest: 256,
  padsToMaxLength: 512,
  truncatesLongest: 1024,
  truncatesFirst: 2048,
} as const;

// InputEntry in cpp/pipeline/request.h
export const InputField = { start: 0, end: 1, form: 2, formShift: 0, role: 2, roleShift: 8, size: 3 } as const;

// Row in cpp/pipeline/batch.h
export const RowField = { end: 0, length: 1, lostSize: 2, secondStart: 3, secondEnd: 4, size: 5 } as const;

// WindowPlace in cpp/pipeline/batch.h
export const PlaceField = { input: 0, start: 1, end: 2, size: 3 } as const;

// RowNotice in cpp/pipeline/notices.h
export const RowNoticeField = {
  row: 0,
  code: 1,
  codeShift: 0,
  cause: 1,
  causeShift: 8,
  isInPair: 1,
  isInPairShift: 16,
  start: 2,
  end: 3,
  count: 4,
  limit: 5,
  size: 6,
} as const;

// Results in cpp/bindings/tokenizer.cpp
export const ResultField = {
  ids: 0,
  idCount: 1,
  spans: 2,
  types: 3,
  rows: 4,
  rowCount: 5,
  places: 6,
  notices: 7,
  noticeCount: 8,
  position: 9,
  narrowIds: 10,
  narrowIdCount: 11,
  size: 12,
} as const;

// Failure in cpp/bindings/boundary.cpp
export interface Failure {
  code: (typeof ERROR_CODES)[number];
  message: string;
  /** of a model, or empty */ file: string;
  /** in the input */ offset: number | undefined;
  /** in the batch */ row: number | undefined;
  isInPair: boolean;
}
export const readFailure = (memory: Memory, at: number): Failure => ({
  code: ERROR_CODES[memory.byte(at + 0)]!,
  message: memory.text(at + 4),
  file: memory.text(at + 12),
  offset: memory.byte(at + 24) ? memory.word(at + 20) : undefined,
  row: memory.byte(at + 32) ? memory.word(at + 28) : undefined,
  isInPair: memory.byte(at + 36) > 0,
});

// FactsView in cpp/bindings/facts.cpp
export interface Facts {
  kind: Uint8Array;
  /** in the order of ROLES; -1 for none */ specialIds: Int32Array;
  spelling: Uint8Array;
  binEdges: Float64Array | undefined;
  maxLength: number | undefined;
  vocabSize: number;
  idLimit: number;
  /** special tokens before a sequence */ openingSize: number;
  /** special tokens after it */ closingSize: number;
  /** special tokens in a pair, if the model has a rule for one */ pairFrameSize: number | undefined;
  /** if a long input can be tokenized in chunks */ lookahead: number | undefined;
  /** likewise */ mayRefuse: boolean | undefined;
  /** likewise */ isSlow: boolean | undefined;
  endsAreOptional: boolean;
  opensByDefault: boolean;
  closesByDefault: boolean;
  padsLeft: boolean;
  truncatesLeft: boolean;
  takesTokenTypes: boolean;
  needsSpaces: boolean;
  caseMatters: boolean;
}
export const readFacts = (memory: Memory, at: number): Facts => ({
  kind: memory.view(Uint8Array, at + 0).slice(),
  specialIds: memory.view(Int32Array, at + 8).slice(),
  spelling: memory.view(Uint8Array, at + 16).slice(),
  binEdges: memory.byte(at + 32) ? memory.view(Float64Array, at + 24).slice() : undefined,
  maxLength: memory.byte(at + 40) ? memory.word(at + 36) : undefined,
  vocabSize: memory.word(at + 44),
  idLimit: memory.word(at + 48),
  openingSize: memory.word(at + 52),
  closingSize: memory.word(at + 56),
  pairFrameSize: memory.byte(at + 64) ? memory.word(at + 60) : undefined,
  lookahead: memory.byte(at + 72) ? memory.word(at + 68) : undefined,
  mayRefuse: memory.byte(at + 77) ? memory.byte(at + 76) > 0 : undefined,
  isSlow: memory.byte(at + 79) ? memory.byte(at + 78) > 0 : undefined,
  endsAreOptional: memory.byte(at + 80) > 0,
  opensByDefault: memory.byte(at + 81) > 0,
  closesByDefault: memory.byte(at + 82) > 0,
  padsLeft: memory.byte(at + 83) > 0,
  truncatesLeft: memory.byte(at + 84) > 0,
  takesTokenTypes: memory.byte(at + 85) > 0,
  needsSpaces: memory.byte(at + 86) > 0,
  caseMatters: memory.byte(at + 87) > 0,
});
