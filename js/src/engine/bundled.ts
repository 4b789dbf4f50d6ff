import { MODULE_GZIP_BASE64 } from "./inline-module.js";

/** Compiles the module that the package carries inline. It is gzipped, as Base64 of raw bytes compresses badly. */
export async function compileBundled(): Promise<WebAssembly.Module> {
  const binary = atob(MODULE_GZIP_BASE64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(inflated).arrayBuffer());
}
