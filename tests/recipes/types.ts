// Compiled, and never run.
import * as hf from "@huggingface/transformers";
import * as ort from "onnxruntime-web";
import { loadTokenizer } from "scitok";
import { encodeRecords } from "scitok/io";
import { embed, scanMutations } from "scitok/outputs";
import { forTransformers } from "scitok/transformers";

const esm = await loadTokenizer("esm2");
const model = await hf.AutoModel.from_pretrained("esm2");
const tokenizer = forTransformers(esm, { Tensor: hf.Tensor, clean: true });

await new hf.FillMaskPipeline({ task: "fill-mask", model, tokenizer })("MK<mask>");
await new hf.FeatureExtractionPipeline({ task: "feature-extraction", model, tokenizer })("MK");
await new hf.TextClassificationPipeline({ task: "text-classification", model, tokenizer })("MK");
await new hf.TokenClassificationPipeline({ task: "token-classification", model, tokenizer })("MK");
await new hf.TextGenerationPipeline({ task: "text-generation", model, tokenizer })("MK", {
  streamer: new hf.TextStreamer(tokenizer),
});
await embed(esm, async (tensors) => (await model(tensors)).last_hidden_state, ["MK"], { Tensor: hf.Tensor });
// @ts-expect-error The class is needed.
forTransformers(esm, {});
// @ts-expect-error The result is typed, and is not `any`.
tokenizer.unknownMember();

const { Tensor } = ort;
const session = await ort.InferenceSession.create("model.onnx");
await session.run(esm.encodeTensors([...esm.encodeWindows("MK")], { Tensor, specialTokensMask: true }));
await session.run(esm.encodeTensors([esm.encodeVariant("MK", "K2A").alt], { Tensor, dtype: "int32" }));
for await (const row of encodeRecords(esm, ">a\nMK")) await session.run(esm.encodeTensors([row], { Tensor }));
await embed(esm, async (tensors) => (await session.run(tensors)).last_hidden_state, ["MK"], { Tensor });
await scanMutations(esm, async (tensors) => (await session.run(tensors)).logits, "MK", { Tensor, batchSize: 2 });
await embed(await loadTokenizer("bulkrnabert"), ({ input_ids }) => input_ids, [[1, 2]], { unit: "tpm" });
