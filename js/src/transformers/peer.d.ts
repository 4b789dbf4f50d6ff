// Stands in for the user's own transformers.js while this package is compiled. It is not shipped.
declare module "@huggingface/transformers" {
  export class PreTrainedTokenizer {}
}
