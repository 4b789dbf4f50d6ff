// The module of scitok/builtin: the core without loaders, parsers or the stages that only a model's files ask for.
import createCore from "../../engine/scitok-builtin.js";
import { type Engine, newEngine } from "./engine.js";
import { Handle } from "./handle.js";
import { propertiesOf, transform } from "./host.js";
import { instantiate } from "./modules.js";
import type { Core, CoreTokenizer } from "./protocol.js";

/** See cpp/bindings/builtin/bindings.cpp. */
interface BuiltinCore extends Core {
  addValue(type: number, key: string, number: number, text: string): boolean;
  closeValue(): void;
  buildPreset(): CoreTokenizer | null;
}

/** In the order of `JsonType` in cpp/formats/json.h. */
const JSON_TYPES = ["null", "boolean", "number", "string", "array", "object"];

/** Hands over what `JSON.stringify` would write. */
function addValue(engine: Engine, key: string, value: unknown): void {
  const core = engine.core as BuiltinCore;
  const type = value === null || value === Infinity ? "null" : Array.isArray(value) ? "array" : typeof value;
  const number = type === "number" || type === "boolean" ? Number(value) : 0;
  engine.check(core.addValue(JSON_TYPES.indexOf(type), key, number, typeof value === "string" ? value : ""));
  if (Array.isArray(value)) for (const item of value) addValue(engine, "", item);
  else if (type !== "object") return;
  else for (const [name, item] of Object.entries(value as object)) if (item !== undefined) addValue(engine, name, item);
  core.closeValue();
}

let running: Promise<Engine> | undefined;

/** As `startEngine`. No preset has a regular expression, so this host lacks their translator. */
function startBuiltin(compile: () => Promise<object>): Promise<Engine> {
  const start = async (): Promise<unknown> => instantiate(createCore, await compile());
  return (running ??= newEngine(start, { propertiesOf, transform }).catch((error: unknown) => {
    running = undefined;
    throw error;
  }));
}

export async function buildPreset(compile: () => Promise<object>, spec: object, options: object): Promise<Handle> {
  const engine = await startBuiltin(compile);
  addValue(engine, "", { spec, options });
  return new Handle(engine, engine.check((engine.core as BuiltinCore).buildPreset()));
}
