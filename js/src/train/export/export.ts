// From a Spec to the files of transformers' PreTrainedTokenizerFast.
import type { Tokenizer } from "../../base/types.js";
import { specOf } from "../../loading/spec-of.js";
import type { PairPart, Spec } from "../../presets/spec.js";
import { decodersOf } from "./decoders.js";
import { cannotSay, type Component } from "./format.js";
import { modelOf } from "./models.js";
import { normalizersOf } from "./normalizers.js";
import { preTokenizersOf } from "./splitters.js";
import { Tokens } from "./tokens.js";

/** The text of each file, by name. `loadTokenizer` takes it as it is. */
export type ExportedFiles = Record<"tokenizer.json" | "tokenizer_config.json", string>;

function refuseWhatHasNoComponent(spec: Spec): void {
  if (spec.bins) cannotSay("bins for expression values");
  if (spec.tags) cannotSay("another tokenizer for the text between each pair of tags");
  if (spec.clsPerSegment) cannotSay("an opening token for each stretch between special tokens");
  if (spec.closesOnce) cannotSay("a closing token that is added only where it is missing");
  if (spec.tokenPrefix) cannotSay("a prefix on every token");
}

/** Always a Sequence: transformers rewrites the flags of a component that stands alone. */
const sequenceOf = (key: string, components: Component[]): Component | null =>
  components.length > 0 ? { type: "Sequence", [key]: components } : null;

function templateOf(spec: Spec, tokens: Tokens): Component {
  const { types = [], endsAreOptional, opensByDefault = true, closesByDefault = true } = spec;
  const opening = endsAreOptional && !opensByDefault ? [] : (spec.opening ?? []);
  const closing = endsAreOptional && !closesByDefault ? [] : (spec.closing ?? []);
  const framed = (source: "first" | "second"): PairPart[] => [
    ...opening.map((token) => ({ source: "token" as const, token })),
    { source },
    ...closing.map((token) => ({ source: "token" as const, token })),
  ];
  const single = framed("first").map((part, at) => ({ ...part, type: types[at] ?? 0 }));
  // The format must have a rule for pairs.
  const pair = spec.pair?.parts ?? [...single, ...framed("second").map((part) => ({ ...part, type: 1 }))];

  const special = new Map<string, object>();
  function pieceOf({ source, token, type = 0 }: PairPart): object {
    if (source !== "token") return { Sequence: { id: source === "first" ? "A" : "B", type_id: type } };
    const text = tokens.textOf(token ?? "");
    special.set(text, { id: text, ids: [tokens.idOf(token ?? "")], tokens: [text] });
    return { SpecialToken: { id: text, type_id: type } };
  }
  const pieces = { single: single.map(pieceOf), pair: pair.map(pieceOf) };
  return { type: "TemplateProcessing", ...pieces, special_tokens: Object.fromEntries(special) };
}

function configOf(spec: Spec, tokens: Tokens, model: Component): object {
  const roles = tokens.roles();
  // transformers.js takes a WordLevel model's unknown token from the config.
  if (model.type === "WordLevel" && model.unk_token !== roles.unk) {
    const unknown = model.unk_token as string;
    delete roles.unk;
    if (tokens.ids.has(unknown))
      roles.unk = tokens.mayHaveRole(unknown)
        ? unknown
        : cannotSay("an unknown token that is not found in the text, where others are");
  }
  return {
    tokenizer_class: "PreTrainedTokenizerFast",
    scitok_kind: spec.kind,
    ...Object.fromEntries(Object.entries(roles).map(([role, text]) => [`${role}_token`, text])),
    added_tokens_decoder: Object.fromEntries(tokens.added.map(({ id, ...token }) => [id, token])),
    split_special_tokens: !tokens.findsSpecialTokens,
    clean_up_tokenization_spaces: false,
    model_input_names: ["input_ids", ...(spec.takesTokenTypes ? ["token_type_ids"] : []), "attention_mask"],
    model_max_length: spec.maxLength,
    padding_side: spec.padsLeft ? "left" : "right",
    truncation_side: spec.truncatesLeft ? "left" : "right",
  };
}

/**
 * Files for which transformers' `AutoTokenizer` gives this tokenizer's ids, with no code of ours. Throws `unsupported`
 * if their format cannot say one of its rules.
 */
export function exportTokenizer(tokenizer: Tokenizer): ExportedFiles {
  const spec = specOf(tokenizer);
  refuseWhatHasNoComponent(spec);
  const tokens = new Tokens(spec);
  const { preparation = [], normalizers = [], splitters = [], decoders = [] } = spec;

  const known = new Set([...tokens.ids.keys()].join(""));
  const normalizing = [...preparation, ...normalizers].flatMap((stage) => normalizersOf(stage, known));
  if (preparation.length > 0 && tokens.added.length > 0)
    cannotSay("a change to the text before its special tokens are found");
  const unknown = spec.unknown === null || spec.unknown === undefined ? undefined : tokens.textOf(spec.unknown);
  const context = { ids: tokens.ids, textOf: (id: number) => tokens.textOf(id), unknown };
  const exported = modelOf(spec.model ?? { type: "WordLevel" }, context);

  const file = {
    version: "1.0",
    truncation: null,
    padding: null,
    added_tokens: tokens.added,
    normalizer: sequenceOf("normalizers", [...tokens.aliases, ...normalizing, ...(exported.normalizers ?? [])]),
    pre_tokenizer: sequenceOf("pretokenizers", [...preTokenizersOf(splitters), ...(exported.preTokenizers ?? [])]),
    post_processor: templateOf(spec, tokens),
    decoder: sequenceOf("decoders", decodersOf(decoders)),
    model: exported.model,
  };
  const textOf = (json: object): string => `${JSON.stringify(json, null, 2)}\n`;
  return { "tokenizer.json": textOf(file), "tokenizer_config.json": textOf(configOf(spec, tokens, exported.model)) };
}
