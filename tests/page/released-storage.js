// localStorage in the format of release 0.1.0. It must always open.
const preset = (source) => ({ origin: "preset", source, options: {} });
const work = (text, source, fields) => ({
  ...{ origin: "user", text, hints: {}, keepsSpacing: false, record: 0 },
  ...{ choices: [preset(source)], suggested: [preset(source)], colouring: "class", fixes: {}, variant: "" },
  ...fields,
});
const file = { id: "4102444800000-k3x9", name: "two.faa", key: "4102444800000-p71q", isPasted: false };

export const RELEASED_STORAGE = Object.fromEntries(
  Object.entries({
    preferences: { tab: "protein", view: "tokens", showsIds: true, hubUrl: "https://huggingface.co" },
    protein: work("MK TAY", "esm2", {
      keepsSpacing: true,
      choices: [preset("esm2"), preset("protbert")],
      earlier: [work("MK", "esm2", { file, record: 1 })],
    }),
    expression: work("gene\tTPM\nTP53\t0\nALB\t99\n", "bulkrnabert", { fixes: { unit: "tpm" }, earlier: [] }),
  }).map(([key, value]) => [`scitok-page-1:${key}`, JSON.stringify(value)]),
);
