// Large buffers that are used again. New ones cost page faults, and every few dozen of them a full garbage collection.

const SPARE_BYTES = 2 ** 20;
const MOST_SPARES = 4;

const lent = new WeakSet<ArrayBufferLike>();
const spares: ArrayBufferLike[] = [];

/** A buffer with any content. Whoever has it last may give it back. */
export function borrow(): Uint8Array {
  const buffer = spares.pop() ?? new ArrayBuffer(SPARE_BYTES);
  lent.add(buffer);
  return new Uint8Array(buffer);
}

export function borrowedCopy(bytes: Uint8Array): Uint8Array {
  if (bytes.length > SPARE_BYTES || bytes.length < SPARE_BYTES / 2) return bytes.slice();
  const copy = borrow().subarray(0, bytes.length);
  copy.set(bytes);
  return copy;
}

/** Says that nothing in this view's buffer is needed any more. One that was not borrowed is left alone. */
export function giveBack({ buffer }: Uint8Array): void {
  if (lent.delete(buffer) && spares.length < MOST_SPARES) spares.push(buffer);
}

/** For a reader that is done with each chunk when it asks for the next. */
export async function* givingBack(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) {
    yield chunk;
    if (chunk.byteOffset + chunk.length === SPARE_BYTES) giveBack(chunk);
  }
}
