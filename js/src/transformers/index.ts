// `scitok/transformers`: a tokenizer in the shape that transformers.js's pipelines and TextStreamer call.
import type { PreTrainedTokenizer } from "@huggingface/transformers";
import { checkOptions, FUNCTION, invalidArgument } from "../base/checks.js";
import { ScitokError } from "../base/errors.js";
import { option, phrase } from "../base/phrase.js";
import type { EncodeOptions, PlainTensor, TensorClass, Tensors, Tokenizer } from "../base/types.js";
import { type AnyTensorOptions, ENCODE_CHECKS, frameFor, TENSOR_CHECKS } from "../tokenizer/request.js";
import { encodeTensors } from "../tokenizer/tensors.js";
import { CoreBackedTokenizer } from "../tokenizer/tokenizer.js";
import { maskReader } from "./masks.js";

export interface TransformersOptions extends EncodeOptions {
  /** The `Tensor` of transformers.js. */
  Tensor: TensorClass<unknown>;
}

/**
 * The text-generation pipeline hands `add_bos_token` back as `add_special_tokens`. For a model that also closes
 * its input, this value tells such a prompt, which must stay open, from a call that asks for both ends.
 */
const OPENING_ALONE = "opening";

interface CallOptions {
  text_pair?: string | string[] | null;
  padding?: boolean | "max_length";
  add_special_tokens?: boolean | typeof OPENING_ALONE;
  truncation?: boolean | null;
  max_length?: number | null;
  return_tensor?: boolean;
  return_token_type_ids?: boolean | null;
}

interface Listed {
  tolist(): unknown[];
}

type Ids = ArrayLike<number | bigint> | Listed;
type DecodeOptions = { skip_special_tokens?: boolean } | undefined;

const listOf = <Item>(items: ArrayLike<Item> | Listed): Item[] =>
  "tolist" in items ? (items.tolist() as Item[]) : Array.from(items);

/** Each tensor as a list of rows, which keep their padding only if it was asked for. */
function toLists(tensors: Tensors<PlainTensor<"int32">>, isPadded: boolean, isBatch: boolean): object {
  const { data: attended, dims } = tensors.attention_mask;
  const [count, width] = dims;
  const lists = Object.entries(tensors).map(([name, { data }]) => {
    const rows = Array.from({ length: count }, (_, row) =>
      [...data.subarray(row * width, (row + 1) * width)].filter(
        (_, index) => isPadded || attended[row * width + index],
      ),
    );
    return [name, isBatch ? rows : rows[0]] as const;
  });
  return Object.fromEntries(lists);
}

/** Gives what transformers.js takes as a `tokenizer`. The encode options apply to every call of it. */
export function forTransformers(tokenizer: Tokenizer, options: TransformersOptions): PreTrainedTokenizer {
  const runner = CoreBackedTokenizer.runnerOf(tokenizer);
  const { Tensor, ...defaults } = checkOptions(options, { ...ENCODE_CHECKS, Tensor: FUNCTION });
  if (!Tensor)
    invalidArgument(phrase`forTransformers needs the option ${option("Tensor")}, the class of transformers.js`);
  const { facts } = runner.model;
  const { specialIds } = tokenizer;
  const framed = defaults.addSpecialTokens ?? true;
  const frame = frameFor(runner.model, defaults);
  const tokenOf = (id: number | undefined): string | undefined => (id === undefined ? id : tokenizer.idToToken(id));
  const readMasks = maskReader(runner, tokenOf(specialIds.mask));

  function call(text: string | string[], asked: CallOptions = {}): object {
    const isBatch = Array.isArray(text);
    const pairs = [asked.text_pair ?? []].flat();
    const rows = (isBatch ? text : [text]).map((one, row) => ({ ...readMasks(one), pair: pairs[row] }));
    if (pairs.length > 0 && pairs.length !== rows.length) invalidArgument("text and text_pair must be of one length");

    const maxLength = asked.max_length ?? defaults.maxLength ?? tokenizer.maxLength;
    const { add_special_tokens = framed, return_tensor = true } = asked;
    const all: AnyTensorOptions = {
      ...defaults,
      addSpecialTokens: !!add_special_tokens,
      maxLength,
      truncation: maxLength < Infinity && (defaults.truncation ?? asked.truncation ?? !!asked.max_length),
      padding: asked.padding === "max_length" ? asked.padding : defaults.padding,
      paddingSide: adapter.padding_side,
      // The attention mask hides it, and it is what transformers pads a prompt with.
      padId: defaults.padId ?? specialIds.pad ?? specialIds.eos ?? (return_tensor || asked.padding ? undefined : 0),
      tokenTypeIds: asked.return_token_type_ids ?? undefined,
      ...(return_tensor ? { Tensor } : { dtype: "int32" }),
    };
    const tensors = encodeTensors(runner, rows, checkOptions(all, TENSOR_CHECKS), {
      staysOpen: add_special_tokens === OPENING_ALONE,
      // Every pipeline asks for truncation, though its user did not.
      warnsOfCuts: defaults.truncation === undefined,
    });
    return return_tensor ? tensors : toLists(tensors as Tensors<PlainTensor<"int32">>, !!asked.padding, isBatch);
  }

  function decode(ids: Ids, { skip_special_tokens = false }: DecodeOptions = {}): string {
    // A model's head may be wider than its vocabulary.
    const known = listOf(ids)
      .flat()
      .filter((id) => tokenizer.idToToken(id) !== undefined);
    return tokenizer.decode(known.map(Number), { keepSpecialTokens: !skip_special_tokens });
  }

  const roles = Object.entries(specialIds).flatMap(([role, id]) => [
    [`${role}_token`, tokenOf(id)],
    [`${role}_token_id`, id],
  ]);
  const allSpecialIds = [...new Set(Object.values(specialIds))];
  const adapter: { padding_side: "left" | "right" } = Object.assign(call, Object.fromEntries(roles) as object, {
    all_special_ids: allSpecialIds,
    all_special_tokens: allSpecialIds.map(tokenOf),
    add_bos_token: frame.opening > 0 && (frame.closing > 0 ? OPENING_ALONE : true),
    add_eos_token: false,
    model_max_length: defaults.maxLength ?? tokenizer.maxLength,
    padding_side: defaults.paddingSide ?? (facts.padsLeft ? ("left" as const) : ("right" as const)),
    decode,
    batch_decode: (rows: Ids[] | Listed, asked?: DecodeOptions) => listOf(rows).map((ids) => decode(ids, asked)),
    encode: (text: string, asked?: CallOptions) =>
      (call(text, { ...asked, return_tensor: false }) as { input_ids: number[] }).input_ids,
    tokenize: (text: string, asked?: { pair?: string; add_special_tokens?: boolean }) =>
      tokenizer.inspect(text, { ...defaults, pair: asked?.pair, addSpecialTokens: !!asked?.add_special_tokens }).tokens,
    convert_tokens_to_ids: (tokens: string | string[]) => {
      const idOf = (token: string): number | undefined => tokenizer.tokenToId(token) ?? specialIds.unk;
      return Array.isArray(tokens) ? tokens.map(idOf) : idOf(tokens);
    },
    get_vocab: () =>
      new Map(
        Array.from({ length: facts.idLimit }, (_, id) => [tokenOf(id), id] as const).filter(
          ([token]) => token !== undefined,
        ),
      ),
    apply_chat_template() {
      throw new ScitokError("unsupported", "scitok reads no chat template", {
        advice: "give the prompt as a string, in the form that the model was trained on",
      });
    },
  });
  return adapter;
}
