// Starts any of the package's WebAssembly modules.
import type createCore from "../../engine/scitok.js";
import type { Started } from "./engine.js";

const KINDS = 6;
const SIZES = 2 * KINDS + 1;
const DECLARATIONS = SIZES + 1;
const STREAMS = SIZES + 2;
const TABLE_START = 4 * (3 + STREAMS);

/** Undoes `sortIntoStreams` in scripts/inline-module.js, which describes the format. */
function mergeStreams(buffer: ArrayBuffer): Uint8Array<ArrayBuffer> {
  const packed = new Uint8Array(buffer);
  const [size = 0, start = 0, end = 0] = new Uint32Array(buffer, 0, 3);
  // Streams count from 1.
  const cursors = new Uint32Array(buffer, 8, 1 + STREAMS);
  const others = packed.subarray(cursors[STREAMS]);
  const wasm = new Uint8Array(size);
  wasm.set(others.subarray(0, start));
  wasm.set(others.subarray(start), end);
  const next = (stream: number): number => packed[(cursors[stream] as number)++] as number;
  for (let at = start; at < end;) {
    let stop = 0;
    for (let shift = 0, byte = 128; byte >= 128; shift += 7) stop |= ((byte = wasm[at++] = next(SIZES)) & 127) << shift;
    stop += at;
    for (let left = 2 * (wasm[at++] = next(DECLARATIONS)); left > 0; left--) wasm[at++] = next(DECLARATIONS);
    for (let operands = 0, later = 0; at < stop;) {
      // Not `next`: this loop is over before the engine would inline it.
      const byte = (wasm[at++] = packed[(cursors[(operands & 15 || 1) + later] as number)++] as number);
      later = operands !== 0 && byte >= 128 ? KINDS : 0;
      if (later === 0) operands = operands === 0 ? (packed[TABLE_START + byte] as number) : operands >> 4;
    }
  }
  return wasm;
}

/** Without `Response`, which Node takes longer to load than all of this takes to run. */
async function gunzip(bytes: Uint8Array<ArrayBuffer>): Promise<ArrayBuffer> {
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  // A failure reaches the reader too.
  Promise.all([writer.write(bytes), writer.close()]).catch(() => {});
  // A gzip file ends in its content's size.
  const whole = new Uint8Array(new DataView(bytes.buffer).getUint32(bytes.length - 4, true));
  const reader = (readable as ReadableStream<Uint8Array>).getReader();
  for (let end = 0, chunk; (chunk = (await reader.read()).value); end += chunk.length) whole.set(chunk, end);
  return whole.buffer;
}

/** Compiles a module that the package carries inline. It is gzipped, as Base64 of raw bytes compresses badly. */
export async function compileInline(gzipBase64: string): Promise<object> {
  const binary = atob(gzipBase64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return WebAssembly.compile(mergeStreams(await gunzip(bytes)));
}

/** `module` is a `WebAssembly.Module`, a type that needs the DOM's library. It may import the functions of `host`. */
export const instantiate = (glue: typeof createCore, module: object, host = {}): Promise<Started> =>
  new Promise((resolve, reject) => {
    let exports: object;
    glue({
      // The glue offers no way to report a failure from here, so it rejects our own promise.
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(module, { ...imports, env: { ...imports.env, ...host } })
          .then((instance) => {
            ({ exports } = instance);
            receive(instance);
          })
          .catch(reject);
        return {};
      },
    }).then((bindings) => resolve({ exports, bindings }), reject);
  });
