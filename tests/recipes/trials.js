// What runtimes.test.js does both in Node and in Chromium. Each function takes the modules, and gives plain data.

const SHORT = ["MKTAY", "MA"];

export async function tryOutputs({ loadTokenizer, embed, scanMutations }, ort, modelFile, { windowed, long }) {
  const session = await ort.InferenceSession.create(modelFile);
  const states = async (tensors) => (await session.run(tensors)).last_hidden_state;
  const logits = async (tensors) => (await session.run(tensors)).logits;
  const listed = ({ data, dims }) => ({ data: [...data], dims });
  const esm = await loadTokenizer("esm2");
  const { Tensor } = ort;
  const narrow = { Tensor, maxLength: windowed.maxLength, batchSize: 3 };
  return {
    means: (await embed(esm, states, SHORT, { Tensor })).map(listed),
    positions: (await embed(esm, states, [...SHORT, long.protein], { Tensor, per: "position" })).map(listed),
    windowedPositions: listed((await embed(esm, states, [windowed.protein], { ...narrow, per: "position" }))[0]),
    windowedMean: listed((await embed(esm, states, [windowed.protein], narrow))[0]),
    scan: [...(await scanMutations(esm, logits, "MKTAY", { Tensor })).scores],
    windowedScan: [...(await scanMutations(esm, logits, windowed.protein, narrow)).scores],
  };
}

export async function tryPipelines({ loadTokenizer, forTransformers }, hf, modelFolder, device) {
  Object.assign(hf.env, { allowRemoteModels: false, allowLocalModels: true, localModelPath: modelFolder });
  async function pipelineOf(Pipeline, Model, folder, preset) {
    const model = await Model.from_pretrained(folder, { dtype: "fp32", device });
    return new Pipeline({ model, tokenizer: forTransformers(await loadTokenizer(preset), { Tensor: hf.Tensor }) });
  }
  const extract = await pipelineOf(hf.FeatureExtractionPipeline, hf.AutoModel, "esm2", "esm2");
  const fill = await pipelineOf(hf.FillMaskPipeline, hf.AutoModelForMaskedLM, "esm2", "esm2");
  const label = await pipelineOf(hf.TokenClassificationPipeline, hf.AutoModelForTokenClassification, "esm2", "esm2");
  const classify = await pipelineOf(
    hf.TextClassificationPipeline,
    hf.AutoModelForSequenceClassification,
    "solubility",
    "esm2",
  );
  const generate = await pipelineOf(hf.TextGenerationPipeline, hf.AutoModelForCausalLM, "hyenadna", "hyenadna");
  const streamed = [];
  const streamer = new hf.TextStreamer(generate.tokenizer, { callback_function: (text) => streamed.push(text) });
  await generate("ACGTTGCA", { max_new_tokens: 12, streamer });
  return {
    features: (await extract(SHORT)).tolist(),
    filled: await fill(["MK<mask>AY", "M<mask>"], { top_k: 1 }),
    labels: await label(SHORT),
    classes: await classify(SHORT),
    generated: await generate(["ACGTTGCA", "GA"], { max_new_tokens: 12 }),
    continued: await generate("GA", { max_new_tokens: 12, return_full_text: false }),
    streamed,
  };
}
