// A tiny ONNX model, written field by field with the numbers of onnx.proto.

function varint(number) {
  const bytes = [];
  for (; number > 127; number >>>= 7) bytes.push((number & 127) | 128);
  return Buffer.from([...bytes, number]);
}

/** A protobuf message from `[field number, value]` pairs. A value is a whole number, a string or bytes. */
const message = (...fields) =>
  Buffer.concat(
    fields.flatMap(([field, value]) =>
      typeof value === "number"
        ? [varint(field << 3), varint(value)]
        : [varint((field << 3) | 2), varint(Buffer.byteLength(value)), Buffer.from(value)],
    ),
  );

const [FLOAT, INT64] = [1, 7];

const constant = (name, type, dims, data) =>
  message(...dims.map((size) => [1, size]), [2, type], [8, name], [9, new Uint8Array(data.buffer)]);

function port(name, type, dims) {
  const shape = message(...dims.map((size) => [1, message([typeof size === "number" ? 1 : 2, size])]));
  return message([1, name], [2, message([1, message([1, type], [2, shape])])]);
}

const node = (operator, inputs, output) => message(...inputs.map((input) => [1, input]), [2, output], [4, operator]);

const VOCABULARY = 33;
const embedding = Float32Array.from({ length: 2 * VOCABULARY }, (_, i) => (i % 2 ? 1 : i / 2));

const MASK = 32;
const predictions = Float32Array.from({ length: VOCABULARY ** 2 }, (_, i) =>
  Math.floor(i / VOCABULARY) === MASK ? (i % VOCABULARY) / 4 : 0,
);

/**
 * Its hidden state for a token is `[id, 1]`, or `[0, 0]` where the attention mask is 0. Its logit for an id is a
 * quarter of that id under a mask token, and 0 elsewhere.
 */
export const TINY_MODEL = message(
  [1, 8], // the version of the format
  [8, message([2, 17])], // of the operators
  [
    7,
    message(
      [1, node("Gather", ["embedding", "input_ids"], "embedded")],
      [1, node("Gather", ["gates", "attention_mask"], "gate")],
      [1, node("Mul", ["embedded", "gate"], "last_hidden_state")],
      [1, node("Gather", ["predictions", "input_ids"], "logits")],
      [2, "tiny"],
      [5, constant("predictions", FLOAT, [VOCABULARY, VOCABULARY], predictions)],
      [5, constant("embedding", FLOAT, [VOCABULARY, 2], embedding)],
      [5, constant("gates", FLOAT, [2, 2], Float32Array.of(0, 0, 1, 1))],
      [11, port("input_ids", INT64, ["rows", "tokens"])],
      [11, port("attention_mask", INT64, ["rows", "tokens"])],
      [12, port("last_hidden_state", FLOAT, ["rows", "tokens", 2])],
      [12, port("logits", FLOAT, ["rows", "tokens", VOCABULARY])],
    ),
  ],
);
