// Writes TypeScript's side of the boundary, js/src/engine/boundary.ts, from the declarations in the C++.
// It knows only the plain C++ that these need, and throws at anything else.
import { readFileSync } from "node:fs";
import path from "node:path";
import { root } from "./run.js";

/**
 * What crosses the boundary: its form and name in TypeScript, and its file and name in C++. The forms are
 *  - names: an enum's names in order, in kebab case, with undefined for kUnspecified;
 *  - values: an enum with the same values;
 *  - table: each field's place in a record of 32-bit numbers, and the record's size;
 *  - object: an interface, and a function that copies such a struct out of the module's memory.
 * Values and tables are `const enum`s, so that only their numbers reach an app.
 * The functions that the files of EXPORTERS export become the interface `Core`.
 * @typedef {[form: "names" | "values" | "table" | "object", name: string, file: string, cppName: string]} Crossing
 * @type {Crossing[]}
 */
const CROSSINGS = [
  ["names", "ERROR_CODES", "core/error.h", "ErrorCode"],
  ["names", "NOTICE_CODES", "core/notice.h", "NoticeCode"],
  ["names", "STAGE_CAUSES", "core/notice.h", "NoticeCause"],
  ["names", "TRANSFORMS", "text/host.h", "Transform"],
  ["names", "ROLES", "pipeline/facts.h", "Role"],
  ["values", "Property", "text/unicode.h", "Property"],
  ["values", "InputForm", "pipeline/request.h", "InputForm"],
  ["values", "InputRole", "pipeline/request.h", "InputRole"],
  ["values", "Flag", "bindings/tokenizer.cpp", "Flag"],
  ["table", "InputField", "pipeline/request.h", "InputEntry"],
  ["table", "RowField", "pipeline/batch.h", "Row"],
  ["table", "PlaceField", "pipeline/batch.h", "WindowPlace"],
  ["table", "RowNoticeField", "pipeline/notices.h", "RowNotice"],
  ["table", "ResultField", "bindings/tokenizer.cpp", "Results"],
  ["object", "Failure", "bindings/boundary.cpp", "Failure"],
  ["object", "Facts", "bindings/facts.cpp", "FactsView"],
];

const EXPORTERS = ["bindings/boundary.cpp", "bindings/facts.cpp", "bindings/tokenizer.cpp"];

/**
 * How a C++ type lies in the memory of a 32-bit module, and the code that reads it.
 * @typedef {{ size: number, alignment: number, type: string, read: (at: number) => string }} Layout
 * @typedef {{ name: string, comment: string, offset: number, layout: Layout }} Field
 */

/** @type {Record<string, string>} */
const ARRAYS = { char: "Uint8Array", Id: "Int32Array", uint32_t: "Uint32Array", double: "Float64Array" };

/** @param {string} comment lines of C++ */
function docOf(comment) {
  const text = Array.from(comment.matchAll(/\/\/ (.*)/g), ([, line]) => line).join(" ");
  return text && `/** ${text} */ `;
}

/**
 * @param {string} cppType
 * @param {Crossing[]} crossings
 * @returns {Layout}
 */
function layoutOf(cppType, crossings) {
  /** @type {(size: number, type: string, read: Layout["read"]) => Layout} */
  const plain = (size, type, read) => ({ size, alignment: Math.min(size, 4), type, read });
  const [, optional] = /^std::optional<(.*)>$/.exec(cppType) ?? [];
  if (optional) {
    const { size, alignment, type, read } = layoutOf(optional, crossings);
    const readIfSet = (/** @type {number} */ at) => `memory.byte(at + ${at + size}) ? ${read(at)} : undefined`;
    return { size: size + alignment, alignment, type: `${type} | undefined`, read: readIfSet };
  }
  const array = ARRAYS[/^std::span<const (\w+)>$/.exec(cppType)?.[1] ?? ""];
  if (array) return plain(8, array, (at) => `memory.view(${array}, at + ${at}).slice()`);
  if (cppType === "std::string_view") return plain(8, "string", (at) => `memory.text(at + ${at})`);
  if (cppType === "bool") return plain(1, "boolean", (at) => `memory.byte(at + ${at}) > 0`);
  if (/^uint32_t$|\*$/.test(cppType)) return plain(4, "number", (at) => `memory.word(at + ${at})`);
  if (/^(Id|int32_t)$/.test(cppType)) return plain(4, "number", (at) => `memory.word(at + ${at}) | 0`);
  const [form, name] = crossings.find((crossing) => crossing[3] === cppType) ?? [];
  if (form === "values") return plain(1, "number", (at) => `memory.byte(at + ${at})`);
  if (form === "names") return plain(1, `(typeof ${name})[number]`, (at) => `${name}[memory.byte(at + ${at})]!`);
  throw new Error(`the type ${cppType} cannot cross the boundary`);
}

/**
 * A `Span` becomes two fields: `span` gives `start` and `end`, and `second` gives `secondStart` and `secondEnd`.
 * @param {string} body
 * @param {Crossing[]} crossings
 * @returns {{ fields: Field[], size: number }}
 */
function fieldsOf(body, crossings) {
  /** @type {Field[]} */
  const fields = [];
  let [size, comment] = [0, ""];
  for (const line of body.split("\n").map((text) => text.trim())) {
    comment += `${line}\n`;
    if (line === "" || line.startsWith("//")) continue;
    const [, cppType, name] = /^([^=;(]+) (\w+)(?: = [^;]+)?;(?: +\/\/.*)?$/.exec(line) ?? [];
    if (!cppType || !name) throw new Error(`"${line}" is not a plain field`);
    const ends = name === "span" ? ["start", "end"] : [`${name}Start`, `${name}End`];
    for (const part of cppType === "Span" ? ends : [name]) {
      const layout = layoutOf(cppType === "Span" ? "uint32_t" : cppType, crossings);
      const offset = Math.ceil(size / layout.alignment) * layout.alignment;
      fields.push({ name: part, comment: docOf(comment), offset, layout });
      size = offset + layout.size;
    }
    comment = "";
  }
  return { fields, size };
}

/** @param {string} body of an enum, whose last member may be a count of the others */
function membersOf(body) {
  let next = 0;
  const members = Array.from(body.replace(/\/\/.*/g, "").matchAll(/k(\w+)(?: = ([^,]+))?/g), ([, name = "", text]) => {
    const [, number, shift = 0] = /^(\d+)(?: << (\d+))?$/.exec(text?.trim() ?? String(next)) ?? [];
    if (number === undefined) throw new Error(`${text} is not a plain number`);
    const value = Number(number) << Number(shift);
    next = value + 1;
    return { name: name.charAt(0).toLowerCase() + name.slice(1), value };
  });
  return members.at(-1)?.name.endsWith("Count") ? members.slice(0, -1) : members;
}

/** @type {Record<Crossing[0], (name: string, body: string, crossings: Crossing[]) => string>} */
const WRITERS = {
  names(name, body) {
    const names = membersOf(body).map(({ name, value }, index) => {
      if (value !== index) throw new Error(`${name} is out of order`);
      return name === "unspecified" ? "undefined" : `"${name.replace(/[A-Z]/g, "-$&").toLowerCase()}"`;
    });
    return `export const ${name} = [${names.join(", ")}] as const;`;
  },

  values(name, body) {
    const entries = membersOf(body).map(({ name, value }) => `${name} = ${value}`);
    return `export const enum ${name} { ${entries.join(", ")} }`;
  },

  table(name, body, crossings) {
    const { fields, size } = fieldsOf(body, crossings);
    // A field of one byte shares its number with others, and so has a shift too.
    const entries = fields.flatMap(({ name, offset, layout }) => [
      `${name} = ${offset >> 2}`,
      ...(layout.size < 4 ? [`${name}Shift = ${8 * (offset % 4)}`] : []),
    ]);
    return `export const enum ${name} { ${entries.join(", ")}, size = ${Math.ceil(size / 4)} }`;
  },

  object(name, body, crossings) {
    const { fields } = fieldsOf(body, crossings);
    return [
      `export interface ${name} {`,
      ...fields.map(({ name, comment, layout }) => `  ${comment}${name}: ${layout.type};`),
      "}",
      `export const read${name} = (memory: Memory, at: number): ${name} => ({`,
      ...fields.map(({ name, offset, layout }) => `  ${name}: ${layout.read(offset)},`),
      "});",
    ].join("\n");
  },
};

/**
 * A method for each exported function. All but a `bool` parameter is a number: a reference or a pointer is an address.
 * @param {string} cpp
 */
export const methodsOf = (cpp) =>
  Array.from(cpp.matchAll(/^((?:\/\/.*\n)*)SCITOK_EXPORT ([^(]+?)\s(\w+)\(([^)]*)\)/gm), (match) => {
    const [, comment = "", result, name, list = ""] = match;
    const parameters = Array.from(
      list.matchAll(/([^\s,]+) (\w+)(?:,|$)/g),
      ([, type, parameter]) => `${parameter}: ${type === "bool" ? "boolean" : "number"}`,
    );
    return `  ${docOf(comment)}${name}: (${parameters.join(", ")}) => ${result === "void" ? "void" : "number"};`;
  });

/**
 * @param {Crossing[]} crossings
 * @param {(file: string) => string} read
 */
export function boundaryCode(
  crossings = CROSSINGS,
  read = (file) => readFileSync(path.join(root, "cpp", file), "utf8"),
) {
  const parts = crossings.map(([form, name, file, cppName]) => {
    try {
      const [, body] =
        new RegExp(`^(?:enum|enum class|struct) ${cppName}\\b[^{;]*\\{(.*?)\\};$`, "ms").exec(read(file)) ?? [];
      if (body === undefined) throw new Error("it is not declared there");
      return `// ${cppName} in cpp/${file}\n${WRITERS[form](name, body, crossings)}`;
    } catch (cause) {
      throw new Error(`${cppName} in cpp/${file}: ${/** @type {Error} */ (cause).message}`, { cause });
    }
  });
  const core = ["export interface Core {", ...EXPORTERS.map(read).flatMap(methodsOf), "}"].join("\n");
  return ['import type { Memory } from "./memory.js";', core, ...parts].join("\n\n");
}
