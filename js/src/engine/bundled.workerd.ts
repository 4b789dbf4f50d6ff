// @ts-expect-error: only Cloudflare's runtime imports a .wasm file as a compiled module.
import compiled from "../../engine/scitok.wasm";

/** Cloudflare forbids compiling from bytes. */
export const compileBundled = (): Promise<WebAssembly.Module> => Promise.resolve(compiled as WebAssembly.Module);
