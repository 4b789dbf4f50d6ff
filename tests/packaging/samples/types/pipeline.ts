// Only compiled, against the real transformers.js.
import { type PreTrainedTokenizer, Tensor } from "@huggingface/transformers";
import { loadTokenizer } from "scitok/builtin";
import { forTransformers } from "scitok/transformers";

export const tokenizer: PreTrainedTokenizer = forTransformers(await loadTokenizer("esm2"), { Tensor });
// @ts-expect-error: it needs the class.
forTransformers(await loadTokenizer("esm2"), {});
