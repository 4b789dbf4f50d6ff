// The main module: the core with all its stages, its loaders and its parsers.
import glue from "../../engine/scitok.js";
import { Starter } from "./engine.js";
import { instantiate } from "./modules.js";
import { compileRegex } from "./regex-host.js";

export const mainEngine: Starter = new Starter(async (module, host) => {
  const started = await instantiate(glue, module, host);
  (started.bindings as { setRegexCompiler(compile: unknown): void }).setRegexCompiler(compileRegex);
  return started;
});
