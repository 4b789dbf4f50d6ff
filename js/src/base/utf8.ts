// One shared pair, made on first use so that importing the package starts nothing.
let encoder: TextEncoder | undefined;
let decoder: TextDecoder | undefined;

export const toBytes = (text: string): Uint8Array<ArrayBuffer> => (encoder ??= new TextEncoder()).encode(text);

export const writeBytes = (text: string, target: Uint8Array): { read: number; written: number } =>
  (encoder ??= new TextEncoder()).encodeInto(text, target);

/** Keeps a byte-order mark, which is a character like any other to a tokenizer. */
export const toText = (bytes: Uint8Array): string =>
  (decoder ??= new TextDecoder("utf-8", { ignoreBOM: true })).decode(bytes);
