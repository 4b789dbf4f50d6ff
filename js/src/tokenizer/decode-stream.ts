import { COUNT, invalidArgument } from "../base/checks.js";
import { described } from "../base/wording.js";
import type { Handle } from "../engine/handle.js";

/** `DecodeStream` in types.ts documents the members. They need no `this`, so each can be a callback. */
export function decodeStream(
  handle: Handle,
  keepsSpecialTokens: boolean,
): { step(id: number | bigint): string; end(): string } {
  handle.alive();
  let next: ReturnType<Handle["openDecoder"]> | undefined;
  return {
    step(id) {
      const number = typeof id === "bigint" ? Number(id) : id;
      if (!COUNT[1](number)) invalidArgument(`id ${described(id)} is not in the vocabulary`);
      return (next ??= handle.openDecoder(keepsSpecialTokens))(Int32Array.of(number), false);
    },
    end() {
      const last = next;
      next = undefined;
      return last?.(new Int32Array(), true) ?? "";
    },
  };
}
