// Each peer loads a model's files, and gives a function from a batch of strings to rows of ids without special tokens.
const textOf = (bytes) => new TextDecoder().decode(bytes);

export const nativeTokenizers = ({ Tokenizer }) => ({
  name: "tokenizers",
  load(files) {
    const tokenizer = Tokenizer.fromString(textOf(files["tokenizer.json"]));
    return async (batch) =>
      (await tokenizer.encodeBatch(batch, { addSpecialTokens: false })).map((row) => row.getIds());
  },
});

export const transformersJs = ({ Tokenizer }) => ({
  name: "@huggingface/tokenizers",
  load(files) {
    const config = files["tokenizer_config.json"] ? JSON.parse(textOf(files["tokenizer_config.json"])) : {};
    const tokenizer = new Tokenizer(JSON.parse(textOf(files["tokenizer.json"])), config);
    return (batch) => batch.map((text) => tokenizer.encode(text, { add_special_tokens: false }).ids);
  },
});

export const webTokenizers = ({ Tokenizer }) => ({
  name: "@mlc-ai/web-tokenizers",
  async load(files) {
    const tokenizer = await Tokenizer.fromJSON(files["tokenizer.json"]);
    return (batch) => batch.map((text) => tokenizer.encode(text));
  },
});

export const kitoken = ({ Kitoken }) => ({
  name: "kitoken",
  load(files) {
    const tokenizer = Kitoken.from_tokenizers(files["tokenizer.json"]);
    return (batch) => batch.map((text) => tokenizer.encode(text, true));
  },
});
