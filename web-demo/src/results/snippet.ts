// The few lines of JavaScript that give a lane's ids.
import { inCase } from "../base/edit.js";
import { DEFAULT_HUB } from "../catalog/hub.js";
import type { Reading } from "../state/reading.js";
import type { AddedModel } from "../work/added.js";
import type { Lane } from "../worker/types.js";

/** The longest text of an input that is shown whole. What is copied is never shortened. */
const LONGEST_SHOWN = 20_000;

const literal = (value: unknown): string => JSON.stringify(value);

/** A last argument, or nothing if there is no option. `code` holds options that are already code. */
function optionsArgument(options: object, ...code: string[]): string {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const fields = [...given.map(([name, value]) => `${name}: ${literal(value)}`), ...code];
  return fields.length > 0 ? `, { ${fields.join(", ")} }` : "";
}

function loadLine({ choice }: Lane, model: AddedModel | undefined, verbatim: true | undefined): string {
  if (choice.origin === "files") {
    const source =
      literal(model?.rule ?? "./my-model") + optionsArgument({ from: model?.rule && "./my-model", verbatim });
    return `const tokenizer = await loadTokenizer(${source}); // the folder that holds the model's files`;
  }
  const options = model?.hubUrl && model.hubUrl !== DEFAULT_HUB ? { hubUrl: model.hubUrl } : choice.options;
  return `const tokenizer = await loadTokenizer(${literal(choice.source)}${optionsArgument({ ...options, verbatim })});`;
}

/** With `mayShorten`, a long input gives way to a comment, so that the code fails rather than giving other ids. */
function inputLine({ entry: { input } }: Reading, lane: Lane, mayShorten: boolean): string {
  if (mayShorten && input.length > LONGEST_SHOWN)
    return "const input = /* Shortened here. Copy code gives all of it. */;";
  if (typeof input !== "string") return `const input = [${input.join(", ")}];`;
  return `const input = ${literal(inCase(input, lane.letterCase))};`;
}

export function snippetFor(reading: Reading, lane: Lane, model: AddedModel | undefined, mayShorten = false): string {
  const { entry, record, hasTitles, unit } = reading;
  const { file, hints, geneList } = reading.work;
  const verbatim = reading.work.verbatim || undefined;
  const encode = (input: string): string => `tokenizer.encode(${input}${optionsArgument(lane.options)});`;
  const head = 'import { loadTokenizer } from "scitok";';
  if (!file || file.isPasted) {
    const lines = [
      loadLine(lane, model, verbatim),
      inputLine(reading, lane, mayShorten),
      `const ids = ${encode("input")}`,
    ];
    return [head, "", ...lines, ""].join("\n");
  }

  const isText = typeof entry.input === "string";
  const [reader, field] = isText ? ["readRecords", "sequence"] : ["readExpression", "values"];
  const list = isText ? undefined : geneList;
  const keepCase = (hasTitles && (verbatim ?? lane.caseMatters)) || undefined;
  const options = optionsArgument(
    { ...hints, keepCase, verbatim, unit: lane.options.unit && unit },
    ...(list ? ["genes"] : []),
  );
  return [
    head,
    `import { ${reader}${list ? ", readGenes" : ""} } from "scitok/io";`,
    "",
    loadLine(lane, model, verbatim),
    ...(list ? [`const genes = await readGenes(${literal(list.name)});`] : []),
    record > 0 ? "let ids, count = 0;" : "let ids;",
    `for await (const { ${field} } of ${reader}(${literal(file.name)}${options})) {`,
    ...(record > 0 ? [`  if (++count < ${record + 1}) continue;`] : []),
    `  ids = ${encode(lane.letterCase === "lower" ? `${field}.toLowerCase()` : field)}`,
    "  break;",
    "}",
    "",
  ].join("\n");
}
