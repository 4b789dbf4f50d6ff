// Holds a reference's letters for reading in any order. In Node, a genome goes to a temporary file.
import { allocating, ScitokError } from "../../base/errors.js";
import { builtin } from "../../base/node.js";
import { messageOf } from "../../base/wording.js";

const MOST_IN_MEMORY = 2 ** 24;

interface Holder {
  append(bytes: Uint8Array): void;
  /** The bytes are good until the next call. */
  read(start: number, end: number): Uint8Array;
  close(): void;
}

export interface Store extends Holder {
  readonly size: number;
}

function memoryStore(): Holder {
  let buffer = new Uint8Array();
  let size = 0;
  return {
    append(bytes) {
      if (size + bytes.length > buffer.length) {
        const larger = allocating(() => new Uint8Array(Math.max(2 * size, size + bytes.length)));
        larger.set(buffer);
        buffer = larger;
      }
      buffer.set(bytes, size);
      size += bytes.length;
    },
    read: (start, end) => buffer.subarray(start, end),
    close: () => undefined,
  };
}

/** Undefined in a browser. */
function fileStore(): Holder | undefined {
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

export function openStore(): Store {
  let store = memoryStore();
  let size = 0;
  return {
    get size() {
      return size;
    },
    append(bytes) {
      const file = size <= MOST_IN_MEMORY && size + bytes.length > MOST_IN_MEMORY ? fileStore() : undefined;
      if (file) {
        const held = store.read(0, size);
        (store = file).append(held);
      }
      store.append(bytes);
      size += bytes.length;
    },
    read: (start, end) => store.read(start, end),
    close: () => store.close(),
  };
}
