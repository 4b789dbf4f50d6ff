// The command is bundled into this folder, so a path from here is right both in the bundle and outside it.
import { readFileSync } from "node:fs";

const fileAt = (path: string): URL => new URL(path, import.meta.url);

export const WORKER_SCRIPT = fileAt("main.js");

export const version = (): string =>
  (JSON.parse(readFileSync(fileAt("../../../package.json"), "utf8")) as { version: string }).version;

let compiled: WebAssembly.Module | undefined;

/** The module, whose machine code all threads share. Unpacking the inline copy would take a tenth of a second. */
export const compileEngine = (): WebAssembly.Module =>
  (compiled ??= new WebAssembly.Module(readFileSync(fileAt("../../engine/scitok.wasm"))));

export const compileBundled = (): Promise<WebAssembly.Module> => Promise.resolve(compileEngine());
