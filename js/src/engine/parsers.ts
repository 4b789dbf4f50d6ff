// The parsers in a small module of their own, for a program that reads a file before it has started the engine.
import createModule from "../../engine/scitok-parsers.js";
import { MODULE_GZIP_BASE64 } from "./inline-module-parsers.js";
import { compileInline, instantiate } from "./modules.js";

export const startParsers = async (): Promise<unknown> =>
  (await instantiate(createModule, await compileInline(MODULE_GZIP_BASE64))).bindings;
