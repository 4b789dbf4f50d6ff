// The type of the generated glue. js/src/engine/protocol.ts describes what it resolves to.
export default function createCore(options: {
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): object;
}): Promise<unknown>;
