// The few lines of JavaScript that give a lane's ids.
import type { Reading } from "../state/reading.js";
import type { Workspace } from "../state/workspace.js";
import { DEFAULT_HUB } from "../catalog/tokenizers.js";
import type { Lane } from "../worker/types.js";

const literal = (value: unknown): string => JSON.stringify(value);

/** A last argument, or nothing if there is no option. `code` holds options that are already code. */
function optionsArgument(options: object, ...code: string[]): string {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const fields = [...given.map(([name, value]) => `${name}: ${literal(value)}`), ...code];
  return fields.length > 0 ? `, { ${fields.join(", ")} }` : "";
}

function loadLine({ choice }: Lane, hubUrl: string): string {
  if (choice.origin === "files")
    return `const tokenizer = await loadTokenizer("./my-model"); // the folder that holds the model's files`;
  const options = choice.origin === "hub" && hubUrl !== DEFAULT_HUB ? { hubUrl } : choice.options;
  return `const tokenizer = await loadTokenizer(${literal(choice.source)}${optionsArgument(options)});`;
}

export function snippetFor(
  { entry, file, record }: Reading,
  lane: Lane,
  geneList: Workspace["geneList"],
  hubUrl: string,
): string {
  const encode = (input: string): string => `tokenizer.encode(${input}${optionsArgument(lane.options)});`;
  const head = 'import { loadTokenizer } from "scitok";';
  const { input } = entry;
  if (!file) {
    const value = typeof input === "string" ? literal(input) : `[${input.join(", ")}]`;
    return [head, "", loadLine(lane, hubUrl), `const input = ${value};`, `const ids = ${encode("input")}`, ""].join(
      "\n",
    );
  }

  const [reader, field] = typeof input === "string" ? ["readRecords", "sequence"] : ["readExpression", "values"];
  const list = typeof input === "string" ? undefined : geneList;
  const options = optionsArgument(file.hints, ...(list ? ["genes"] : []));
  return [
    ...(list ? ['import { readFileSync } from "node:fs";'] : []),
    head,
    `import { ${reader} } from "scitok/io";`,
    "",
    loadLine(lane, hubUrl),
    ...(list ? [`const genes = readFileSync(${literal(list.name)}, "utf8").trim().split(/\\s+/);`] : []),
    record > 0 ? "let ids, count = 0;" : "let ids;",
    `for await (const { ${field} } of ${reader}(${literal(file.source.name)}${options})) {`,
    ...(record > 0 ? [`  if (++count < ${record + 1}) continue;`] : []),
    `  ids = ${encode(field)}`,
    "  break;",
    "}",
    "",
  ].join("\n");
}
