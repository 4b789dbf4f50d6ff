// Holds a reference's letters for reading in any order. In Node, a genome goes to a temporary file.
import { allocating, ScitokError } from "../../base/errors.js";
import { builtin } from "../../base/node.js";
import { messageOf } from "../../base/wording.js";
import type { Ranges } from "./ranges.js";

const MOST_IN_MEMORY = 2 ** 24;

interface TemporaryFile extends Required<Ranges> {
  append(bytes: Uint8Array): void;
}

/** Undefined in a browser. */
function temporaryFile(): TemporaryFile | undefined {
  const [fs, os, path] = [builtin("node:fs"), builtin("node:os"), builtin("node:path")];
  if (!fs || !os || !path) return undefined;
  const attempt = <Result>(work: () => Result): Result => {
    try {
      return work();
    } catch (cause) {
      const problem = `cannot keep a copy of the reference in ${os.tmpdir()}: ${messageOf(cause)}`;
      throw new ScitokError("limit", problem, { cause, advice: "set TMPDIR to a folder with room for it" });
    }
  };
  const name = path.join(os.tmpdir(), `scitok-${crypto.randomUUID()}`);
  const file = attempt(() => fs.openSync(name, "wx+", 0o600));
  // It stays open without a name, so that nothing is left behind however the process ends.
  attempt(() => fs.unlinkSync(name));
  return {
    append: (bytes) => attempt(() => fs.writeFileSync(file, bytes)),
    read(start, end) {
      const bytes = allocating(() => new Uint8Array(end - start));
      attempt(() => {
        if (fs.readSync(file, bytes, 0, bytes.length, start) < bytes.length) throw new Error("it is cut");
      });
      return bytes;
    },
    close: () => fs.closeSync(file),
  };
}

export class Store implements Ranges {
  size = 0;
  #memory = new Uint8Array();
  #file: TemporaryFile | undefined;

  append(bytes: Uint8Array): void {
    const size = this.size + bytes.length;
    if (size > MOST_IN_MEMORY && !this.#file) {
      this.#file = temporaryFile();
      this.#file?.append(this.#memory.subarray(0, this.size));
      if (this.#file) this.#memory = new Uint8Array();
    }
    if (this.#file) this.#file.append(bytes);
    else this.#withRoomFor(size).set(bytes, this.size);
    this.size = size;
  }

  #withRoomFor(size: number): Uint8Array {
    if (size <= this.#memory.length) return this.#memory;
    const larger = allocating(() => new Uint8Array(Math.max(2 * this.size, size)));
    larger.set(this.#memory);
    return (this.#memory = larger);
  }

  read(start: number, end: number): ReturnType<Ranges["read"]> {
    return this.#file?.read(start, end) ?? this.#memory.subarray(start, end);
  }

  close(): void {
    this.#file?.close();
  }
}
