import { generatedCorpus } from "./generated.js";
import { realCorpus } from "./real.js";

/**
 * Gives `{ genome, softMasked, proteins, headers, molecules, samples, models }`.
 * A model is `{ files, base }`: what we load, and what the peers load if that differs.
 */
export const loadCorpus = (folder) => (folder ? realCorpus(folder) : generatedCorpus());
