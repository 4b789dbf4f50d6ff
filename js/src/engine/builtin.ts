// The module of scitok/builtin: the core without loaders, parsers or the stages that only a model's files ask for.
// It has no glue, and reads a Spec from here value by value: see cpp/bindings/builtin.
import { toText, writeBytes } from "../base/utf8.js";
import { type Compile, type Instantiate, Starter } from "./engine.js";
import { Handle } from "./handle.js";
import type { Host } from "./host.js";
import type { Memory } from "./memory.js";

/** In the order of `JsonType` in cpp/formats/json.h. */
const JSON_TYPES = ["undefined", "boolean", "number", "string"];

/** While a tokenizer is built: the values that the core has asked for, each at its place. Place 0 has none. */
let values: unknown[] = [];
/** Where the next text goes, and the start and size of each that is in the core's memory. */
let textsEnd = 0;
const texts = new Map<string, number[]>();

const placeOf = (value: unknown): number =>
  // JSON has null for Infinity.
  value === undefined ? 0 : values.push(value === Infinity ? undefined : (value ?? undefined)) - 1;
const inside = (place: number, key: string | number): number =>
  placeOf((values[place] as Record<string, unknown> | undefined)?.[key]);

const jsonHost = (memory: () => Memory): Host => ({
  member: (place, key, size) => inside(place, toText(memory().bytesAt(key, size))),
  item: inside,
  typeOf: (place) => JSON_TYPES.indexOf(typeof values[place]),
  numberOf: (place) => (values[place] as unknown[] | undefined)?.length ?? values[place] ?? 0,
  textOf(place, view) {
    const text = values[place] as string;
    if (!texts.has(text)) {
      const { written } = writeBytes(text, memory().bytesAt(textsEnd, 3 * text.length));
      texts.set(text, [textsEnd, written]);
      textsEnd += written;
    }
    memory().words.set(texts.get(text) as number[], view >>> 2);
  },
});

const builtinEngine = new Starter();

const instantiate: Instantiate = async (module, host, memory) => {
  const { exports } = await WebAssembly.instantiate(module, {
    env: { ...host, ...jsonHost(memory), emscripten_notify_memory_growth() {} },
    // Only `abort` exits, and it traps if this returns.
    wasi_snapshot_preview1: { proc_exit() {} },
  });
  (exports._initialize as () => void)();
  return { exports };
};

export async function buildPreset(compile: Compile, spec: object, options: object): Promise<Handle> {
  const engine = await builtinEngine.start(compile, instantiate);
  const { buildPreset } = engine.core as unknown as { buildPreset: (recipe: number) => number };
  try {
    textsEnd = engine.reserve(3 * JSON.stringify({ spec, options }).length);
    values = [undefined, { spec, options }];
    return new Handle(engine, engine.check(buildPreset(1)));
  } finally {
    values = [];
    texts.clear();
    engine.recycleInput();
  }
}
