// The package without the inline module.
import { invalidArgument, isBytes } from "./base/checks.js";
import { mainEngine } from "./engine/engine.js";
import { startMain } from "./engine/main.js";
import { MODULE_BYTES } from "./engine/module-size.js";
import { ScitokError } from "./base/errors.js";
import { download } from "./loading/download.js";
import { load } from "./loading/load.js";
import { absoluteUrl, printable } from "./loading/url.js";
import { builtin } from "./base/node.js";
import type { LoadOptions, LoadTokenizer, ModelSource } from "./loading/types.js";
import type { Spec } from "./presets/spec.js";
import { described, grouped, messageOf, tagOf } from "./base/wording.js";

export * from "./api.js";

/** `scitok/scitok.wasm`: its URL (in Node, a path too), its bytes, or the compiled `WebAssembly.Module`. */
export type ModuleSource = string | URL | Uint8Array | ArrayBuffer | object;

async function bytesAt(location: string): Promise<Uint8Array> {
  const fs = builtin("node:fs");
  if (fs && !/^(https?|data|blob):/i.test(location)) {
    const file = /^file:/i.test(location) ? absoluteUrl(location, "the module's URL") : location;
    return fs.promises.readFile(file).catch((cause: unknown) => {
      throw new ScitokError("not-found", `cannot read the module: ${messageOf(cause)}`, { cause });
    });
  }
  const url = absoluteUrl(location, "the module's URL");
  const { response, bytes } = await download(url, "scitok.wasm");
  if (bytes) return bytes;
  throw new ScitokError(
    response.status === 404 ? "not-found" : "network",
    `cannot fetch ${printable(url)}: HTTP ${response.status}`,
  );
}

async function compile(source: ModuleSource): Promise<WebAssembly.Module> {
  if (tagOf(source) === "WebAssembly.Module") return source;
  const isLocation = typeof source === "string" || tagOf(source) === "URL";
  const given = isLocation ? await bytesAt((source as string | URL).toString()) : source;
  const bytes = tagOf(given) === "ArrayBuffer" ? new Uint8Array(given as ArrayBuffer) : given;
  if (!isBytes(bytes)) invalidArgument(`init takes a URL, bytes or a WebAssembly.Module, not ${described(source)}`);
  if (String.fromCharCode(...bytes.subarray(0, 4)) !== "\0asm")
    invalidArgument("what init was given is not WebAssembly; it takes scitok/scitok.wasm");
  // A copy in an app's public folder outlives an upgrade of the package, and would fail in obscure ways.
  if (bytes.length !== MODULE_BYTES) {
    const sizes = `${grouped(bytes.length)} bytes, not ${grouped(MODULE_BYTES)}`;
    invalidArgument(`what init was given is cut, or is not this release's scitok/scitok.wasm (${sizes})`);
  }
  return WebAssembly.compile(bytes as Uint8Array<ArrayBuffer>);
}

/** Starts the engine. Call it before `loadTokenizer`; later calls do nothing. */
export async function init(module: ModuleSource): Promise<void> {
  // Not an arrow function: the minifier of webpack 5.114 inlines twice and then loses `compile`.
  await startMain(compile.bind(undefined, module));
}

/** Loads a preset, a hub repository, a folder, or files in hand. */
export const loadTokenizer: LoadTokenizer = (source: ModelSource | Spec, options?: LoadOptions) =>
  load(
    () => mainEngine.running ?? invalidArgument("scitok/slim needs init(module) to be called first"),
    source,
    options,
  );
