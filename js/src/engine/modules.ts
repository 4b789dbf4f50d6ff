// Starts any of the package's WebAssembly modules.
import type createCore from "../../engine/scitok.js";

/** Compiles a module that the package carries inline. It is gzipped, as Base64 of raw bytes compresses badly. */
export async function compileInline(gzipBase64: string): Promise<object> {
  const binary = atob(gzipBase64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(inflated).arrayBuffer());
}

/** Gives what the module's bindings export. `module` is a `WebAssembly.Module`, a type that needs the DOM's library. */
export const instantiate = (glue: typeof createCore, module: object): Promise<unknown> =>
  new Promise((resolve, reject) => {
    glue({
      // The glue offers no way to report a failure from here, so it rejects our own promise.
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(module, imports).then(receive).catch(reject);
        return {};
      },
    }).then(resolve, reject);
  });
