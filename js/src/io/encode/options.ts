// Checks the options of a stream, alone and together, before anything is read.
import {
  BOOLEAN,
  type Check,
  type Checks,
  checkOptions,
  COUNT,
  FUNCTION,
  invalidArgument,
  oneOf,
  STRING,
} from "../../base/checks.js";
import { option, phrase } from "../../base/phrase.js";
import type { Kind } from "../../base/types.js";
import { quoted, tagOf } from "../../base/wording.js";
import { UNITS } from "../expression/units.js";
import { RECORD_FORMATS } from "../records/read.js";
import { HEADERS } from "../text/fields.js";
import type { DatasetOptions, EncodeRecordsOptions, Schema } from "./types.js";

type Name = keyof EncodeRecordsOptions;

const isShare = (value: unknown): boolean => typeof value === "number" && value >= 0 && value <= 1;

const POSITIVE: Check = ["a whole number from 1", (value) => value !== 0 && COUNT[1](value)];
const OBJECT: Check = ["an object", (value) => typeof value === "object" && value !== null];
const FILE: Check = ["a file", (value) => STRING[1](value) || OBJECT[1](value)];
const COLUMN: Check = ["a header, or a whole number from 1", (value) => STRING[1](value) || POSITIVE[1](value)];

export const DATASET_CHECKS: Checks<DatasetOptions> = {
  maxLength: COUNT,
  pad: BOOLEAN,
  holdout: [
    "an object that gives each split a share from 0 to 1, or an array of names",
    (value) =>
      tagOf(value) === "Object" && Object.values(value as object).every((part) => isShare(part) || HEADERS[1](part)),
  ],
  seed: COUNT,
  strict: BOOLEAN,
  skipLossy: BOOLEAN,
  onNotice: FUNCTION,
  signal: OBJECT,
};

const CHECKS: Checks<EncodeRecordsOptions> = {
  ...DATASET_CHECKS,
  inputFormat: oneOf(...RECORD_FORMATS),
  column: COLUMN,
  idColumn: COLUMN,
  noHeader: BOOLEAN,
  pairColumn: STRING,
  keep: HEADERS,
  label: HEADERS,
  keepCase: BOOLEAN,
  clean: BOOLEAN,
  regions: FILE,
  variants: FILE,
  flank: COUNT,
  length: POSITIVE,
  firstPosition: ["a whole number", Number.isSafeInteger],
  skipMismatches: BOOLEAN,
  genes: FILE,
  samples: oneOf("rows", "columns"),
  unit: oneOf(...UNITS),
  windows: BOOLEAN,
  stride: COUNT,
  windowBases: POSITIVE,
  stepBases: POSITIVE,
  maxN: ["a number from 0 to 1", isShare],
  bothStrands: BOOLEAN,
  offsets: BOOLEAN,
  keepRefused: BOOLEAN,
  onProgress: FUNCTION,
  workers: OBJECT,
  batchLetters: POSITIVE,
};

/** Options that mean nothing without another. */
const NEEDS: Partial<Record<Name, Name>> = {
  stride: "windows",
  stepBases: "windowBases",
  flank: "variants",
  length: "variants",
  firstPosition: "variants",
  skipMismatches: "variants",
};

const EXCLUDES: Partial<Record<Name, readonly Name[]>> = {
  strict: ["skipLossy"],
  keepRefused: ["skipLossy", "bothStrands"],
  windowBases: ["windows"],
  pairColumn: ["windows", "windowBases", "regions", "bothStrands"],
  variants: ["windows", "windowBases", "regions", "pairColumn", "offsets"],
};

const SEQUENCES: readonly Kind[] = ["dna", "rna", "protein", "molecule", "text"];

/** The kinds of model that an option is for, where it is not for all. */
const KINDS: readonly (readonly [readonly Kind[], readonly Name[]])[] = [
  [SEQUENCES, ["keepCase", "inputFormat", "idColumn", "noHeader", "pairColumn", "regions", "variants", "windowBases"]],
  [
    ["dna", "rna", "text"],
    ["maxN", "bothStrands"],
  ],
  [["expression"], ["genes", "samples", "unit"]],
];

function checkCombination(options: EncodeRecordsOptions, kind: Kind): void {
  const isGiven = (name: Name): boolean => options[name] !== undefined && options[name] !== false;
  for (const name of (Object.keys(options) as Name[]).filter(isGiven)) {
    if (KINDS.some(([kinds, names]) => names.includes(name) && !kinds.includes(kind)))
      invalidArgument(phrase`${option(name)} is not for a model of the kind "${kind}"`);
    const needed = NEEDS[name];
    if (needed && !isGiven(needed)) invalidArgument(phrase`${option(name)} is for ${option(needed)}`);
    const rival = EXCLUDES[name]?.find(isGiven);
    if (rival) invalidArgument(phrase`${option(name)} cannot be used with ${option(rival)}`);
  }
}

export function checkedOptions(given: EncodeRecordsOptions | undefined, kind: Kind): EncodeRecordsOptions {
  const options = checkOptions(given, CHECKS);
  checkCombination(options, kind);
  for (const name of ["keep", "label"] as const) if (options[name]) options[name] = [...new Set(options[name])];
  const both = options.keep?.find((name) => options.label?.includes(name));
  if (both !== undefined)
    invalidArgument(phrase`${quoted(both)} is given to both ${option("keep")} and ${option("label")}`);
  return options;
}

/** These name files, or do not change the rows. */
const UNRECORDED: readonly string[] = ["regions", "variants", "genes", "signal", "workers", "batchLetters", "strict"];

/** In one order, however they were given. */
export const recordedOptions = (options: EncodeRecordsOptions): Schema["options"] =>
  Object.fromEntries(
    (Object.keys(CHECKS) as Name[])
      .filter((name) => name in options && typeof options[name] !== "function" && !UNRECORDED.includes(name))
      .map((name) => [name, options[name]]),
  );
