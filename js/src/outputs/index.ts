// `scitok/outputs`: from sequences to a model's answers, over any runtime.
export { embed, type EmbedOptions, type Embedding } from "./embed.js";
export type { ModelOutput, Run, RunOptions, RunProgress } from "./run.js";
export { type MutationScan, scanMutations } from "./scan.js";
