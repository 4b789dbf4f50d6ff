/** What a model expects of its input, beyond its limit in tokens. None of it changes an id. */
export interface Expectations {
  /** A row's length must be a multiple of this many tokens. */
  readonly tokenMultiple?: number;
  /** The model takes exactly this many letters. */
  readonly letters?: number;
  /** The letters in a token, for k-mers that do not overlap. Any other length of input leaves a tail. */
  readonly kmerSize?: number;
  /** The genes whose values the model takes. The digest, in hex, is of their ids in order, each with a line feed after it. */
  readonly genes?: { readonly count: number; readonly sha256: string };
}
