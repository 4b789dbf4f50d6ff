// Makes a module safe in Safari.
//
// WebKit's interpreter moves past a `call_indirect` before it makes the call. So an exception from the callee is charged
// to the next instruction, and if that opens or closes a `try`, the wrong handler runs or none does: destructors are
// skipped (bugs 299629 and 305148). Any virtual call may end up in such a place, as wasm-opt decides that last. So
// no way of writing the C++ rules it out, and the finished module gets a `nop` there. Compilers drop it again.
import createWabt from "wabt";

const FEATURES = { exceptions: true };

const EXPOSED_CALL = /^( *call_indirect\b.*\n)(?= *(?:try|catch|catch_all|delegate)\b)/gm;

/**
 * A module as text, with an instruction on each line.
 * @param {Uint8Array} bytes
 */
export const disassemble = async (bytes) => (await createWabt()).readWasm(bytes, FEATURES).toText({ foldExprs: false });

/** @param {string} text */
export const assemble = async (text) => (await createWabt()).parseWat("module.wat", text, FEATURES).toBinary({}).buffer;

/** @param {Uint8Array} bytes */
export const shieldIndirectCalls = async (bytes) =>
  assemble((await disassemble(bytes)).replace(EXPOSED_CALL, "$1nop\n"));
