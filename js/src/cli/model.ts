import { invalidArgument } from "../checks.js";
import { ScitokError } from "../errors.js";
import { loadTokenizer, type Tokenizer } from "../index.js";
import type { Flags } from "./arguments.js";
import { ProgressBar } from "./progress.js";
import { loadOptionsOf, settingFor } from "./settings.js";
import { errorInFlags, tell } from "./terminal.js";

export async function loadModel({ model, set = [] }: Flags): Promise<Tokenizer> {
  if (!model) invalidArgument("--model is needed; scitok presets lists the built-in ones");
  const bar = new ProgressBar(true);
  let isLoading = true;
  try {
    return await loadTokenizer(model, {
      onProgress: ({ file, loaded, total }) => bar.show(file, loaded, total),
      // Later warnings are about an input, and the commands report every loss themselves.
      onWarning({ message }) {
        bar.clear();
        if (isLoading) tell(`scitok: ${message}`);
      },
      ...loadOptionsOf(set),
    });
  } catch (cause) {
    throw cause instanceof ScitokError
      ? new ScitokError(cause.code, errorInFlags(cause, settingFor), { cause })
      : cause;
  } finally {
    isLoading = false;
    bar.clear();
  }
}
