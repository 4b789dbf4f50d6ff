// The main module: the core with all its stages, its loaders and its parsers.
import glue from "../../engine/scitok.js";
import { type Compile, type Engine, mainEngine } from "./engine.js";
import { instantiate } from "./modules.js";
import { compileRegex } from "./regex-host.js";

export const startMain = (compile: Compile): Promise<Engine> =>
  mainEngine.start(compile, async (module, host) => {
    const started = await instantiate(glue, module, host);
    (started.bindings as { setRegexCompiler(compile: unknown): void }).setRegexCompiler(compileRegex);
    return started;
  });
