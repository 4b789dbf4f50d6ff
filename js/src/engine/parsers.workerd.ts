import createModule from "../../engine/scitok-parsers.js";
// @ts-expect-error: only Cloudflare's runtime imports a .wasm file as a compiled module.
import compiled from "../../engine/scitok-parsers.wasm";
import { instantiate } from "./modules.js";

/** Cloudflare forbids compiling from bytes. */
export const startParsers = async (): Promise<unknown> =>
  (await instantiate(createModule, compiled as object)).bindings;
