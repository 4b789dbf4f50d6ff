// Packs a WebAssembly module for the package to carry inline. `compileInline` in js/src/engine/modules.ts unpacks it.
//
// Opcodes, locals, constants and offsets alternate in code, and each kind has its own statistics. Sorted into a stream
// for each kind, and another for the later bytes of its long numbers, they gzip a seventh smaller. Before gzip, the
// packed form is:
// - three 32-bit numbers for the module's size and the start and end of its functions, and one for each stream's start;
// - a byte for each opcode, whose halves name the streams of its first and second operand, from 1;
// - the streams: two for each kind, then the functions' sizes, their declarations of locals, and all that is not code.

const [OPCODES, LOCALS, CONSTANTS, FUNCTIONS, OFFSETS, LABELS] = [1, 2, 3, 4, 5, 6];
const KINDS = 6;
const [SIZES, DECLARATIONS, OTHER_SECTIONS] = [2 * KINDS + 1, 2 * KINDS + 2, 2 * KINDS + 3];
const CODE_SECTION = 10;

/** It need not be complete: a byte that is taken for another kind only compresses worse. */
function operandTable() {
  const table = new Uint8Array(256);
  // Blocks, exceptions, globals, i64.const, and the prefixes of bulk memory and SIMD.
  for (const opcode of [0x02, 0x03, 0x04, 0x06, 0x07, 0x08, 0x09, 0x18, 0x23, 0x24, 0x42, 0xfc, 0xfd])
    table[opcode] = OPCODES;
  table.fill(LABELS, 0x0c, 0x0e); // br, br_if
  table[0x10] = FUNCTIONS; // call
  table[0x11] = OPCODES | (OPCODES << 4); // call_indirect
  table.fill(LOCALS, 0x20, 0x23); // local.get, local.set, local.tee
  table.fill(OPCODES | (OFFSETS << 4), 0x28, 0x3f); // loads and stores: an alignment and an offset
  table[0x41] = CONSTANTS; // i32.const
  return table;
}

/**
 * @param {Uint8Array} wasm
 * @param {number} at
 * @returns {[value: number, end: number]}
 */
function numberAt(wasm, at) {
  let value = 0;
  for (let shift = 0, byte = 128; byte >= 128; shift += 7) value |= ((byte = wasm[at++] ?? 0) & 127) << shift;
  return [value, at];
}

/**
 * @param {Uint8Array} wasm
 * @returns {[start: number, end: number]}
 */
function functionsOf(wasm) {
  for (let at = 8; at < wasm.length;) {
    const [size, start] = numberAt(wasm, at + 1);
    if (wasm[at] === CODE_SECTION) return [numberAt(wasm, start)[1], start + size];
    at = start + size;
  }
  throw new Error("the module has no code");
}

/** @param {Uint8Array} wasm */
function sortIntoStreams(wasm) {
  const table = operandTable();
  const [start, end] = functionsOf(wasm);
  /** @type {number[][]} */
  const streams = Array.from({ length: OTHER_SECTIONS }, () => []);
  let at = 0;
  /** @type {(stream: number, stop: number) => void} */
  const moveTo = (stream, stop) => {
    while (at < stop) streams[stream - 1]?.push(wasm[at++] ?? 0);
  };
  moveTo(OTHER_SECTIONS, start);
  while (at < end) {
    const [size, body] = numberAt(wasm, at);
    moveTo(SIZES, body);
    // A count, and then two bytes for each type of local.
    moveTo(DECLARATIONS, body + 1 + 2 * (wasm[body] ?? 0));
    for (let operands = 0, later = 0; at < body + size;) {
      const byte = wasm[at] ?? 0;
      moveTo((operands & 15 || OPCODES) + later, at + 1);
      later = operands !== 0 && byte >= 128 ? KINDS : 0;
      if (later === 0) operands = operands === 0 ? (table[byte] ?? 0) : operands >> 4;
    }
  }
  moveTo(OTHER_SECTIONS, wasm.length);
  const header = new Uint32Array(3 + streams.length);
  header.set([wasm.length, start, end]);
  let next = header.byteLength + table.length;
  streams.forEach((stream, i) => {
    header[3 + i] = next;
    next += stream.length;
  });
  return Buffer.concat([new Uint8Array(header.buffer), table, ...streams.map((stream) => Uint8Array.from(stream))]);
}

/**
 * @param {Uint8Array} wasm
 * @param {(bytes: Uint8Array) => Promise<Uint8Array>} gzip
 */
export const packModule = async (wasm, gzip) => Buffer.from(await gzip(sortIntoStreams(wasm))).toString("base64");
