import { readdirSync, readFileSync } from "node:fs";
import { loadTokenizer } from "scitok";

const folder = new URL("../fixtures/", import.meta.url);

export const modelFile = (name) => readFileSync(new URL(`models/${name}`, folder));

/** What tests/fixtures/record.py recorded from Python: a source, its options, and cases with their ids. */
export const SUITES = readdirSync(new URL("recorded", folder)).flatMap((file) =>
  readFileSync(new URL(`recorded/${file}`, folder), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line)),
);

export const suiteNamed = (name) => SUITES.find((suite) => suite.name === name);

/** A string names a file in models/, and an object is the content of a JSON file. */
export const filesOf = ({ files }) =>
  Object.fromEntries(
    Object.entries(files).map(([name, file]) => [
      name,
      typeof file === "string" ? modelFile(file) : JSON.stringify(file),
    ]),
  );

/** Loads without warnings on the console. */
export const loadQuietly = (source, options) => loadTokenizer(source, { onWarning() {}, ...options });

/** As Python loads it, unless `options` say otherwise. */
export function loadSuite(suite, options) {
  const all = { ...suite.options, verbatim: true, ...options };
  const files = suite.files && filesOf(suite);
  return suite.preset ? loadQuietly(suite.preset, { ...all, ...(files && { from: files }) }) : loadQuietly(files, all);
}

/** For `assert.throws` and `assert.rejects`. */
export const failure = (code, message) => ({ name: "ScitokError", code, ...(message && { message }) });
