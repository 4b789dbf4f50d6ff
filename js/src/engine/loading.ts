import { outOfMemory } from "../base/errors.js";
import { toText } from "../base/utf8.js";
import type { Engine } from "./engine.js";
import { Handle } from "./handle.js";

/** See cpp/bindings/loading.cpp. */
export interface CoreLoading {
  addFile(name: string, size: number): Uint8Array | undefined;
  addAbsent(name: string): boolean;
  attempt(spec: string, options: string, withTables: boolean): Uint8Array | undefined;
  spec(): Uint8Array;
  take(): number;
  delete(): void;
}

/** All that the core builds from. `loadSpec` in cpp/bindings/load.h says what it makes of them. */
export interface Recipe {
  /** JSON, as are the options. */
  spec: string;
  options: string;
  /** What is known so far. Undefined stands for a file that is absent. */
  files?: ReadonlyMap<string, Uint8Array | undefined>;
  /** Where the files are, for errors. */
  place?: string;
}

/** One run of the core's loader, which takes each of the recipe's files when it needs it. */
export class Loading {
  readonly #engine: Engine;
  readonly #recipe: Recipe;
  readonly #core: CoreLoading;

  constructor(engine: Engine, recipe: Recipe) {
    const core = (engine.bindings as { startLoading(): CoreLoading | null }).startLoading();
    if (core === null) throw outOfMemory();
    this.#engine = engine;
    this.#recipe = recipe;
    this.#core = core;
  }

  /** Gives the names that the recipe must learn of before the next attempt, or none once it has succeeded. */
  attempt(withTables = false): string[] {
    const { spec, options, files, place = "" } = this.#recipe;
    const engine = this.#engine;
    for (;;) {
      const reply = engine.check(this.#core.attempt(spec, options, withTables), () => place);
      const needed = toText(reply).split("\n").slice(0, -1);
      const unknown = needed.filter((name) => !files?.has(name));
      if (unknown.length > 0 || needed.length === 0) return unknown;
      for (const name of needed) {
        const bytes = files?.get(name);
        if (bytes) engine.check(this.#core.addFile(name, bytes.length)).set(bytes);
        else engine.check(this.#core.addAbsent(name));
      }
    }
  }

  spec(): object {
    return JSON.parse(toText(this.#core.spec())) as object;
  }

  take(): Handle {
    return new Handle(this.#engine, this.#core.take());
  }

  close(): void {
    this.#core.delete();
  }
}

function runWhole<T>(engine: Engine, recipe: Recipe, withTables: boolean, result: (loading: Loading) => T): T {
  const loading = new Loading(engine, recipe);
  try {
    loading.attempt(withTables);
    return result(loading);
  } finally {
    loading.close();
  }
}

/** For a recipe that has all its files. */
export const buildFrom = (engine: Engine, recipe: Recipe): Handle =>
  runWhole(engine, recipe, false, (loading) => loading.take());

/** The Spec of such a recipe, with its vocabulary and merges. */
export const wholeSpec = (engine: Engine, recipe: Recipe): object =>
  runWhole(engine, recipe, true, (loading) => loading.spec());
