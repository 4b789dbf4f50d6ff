// Reads back what was stored. Whatever is damaged, or names a preset that is gone, gives way to the default.
import { MAX_TOKENIZERS } from "../base/limits.js";
import { hubUrlFrom } from "../catalog/hub.js";
import { COLOURINGS, KIND_NAMES, type Tab, TAB_NAMES, type Tool, TOOLS, type View, VIEWS } from "../catalog/tabs.js";
import { type Choice, isValidChoice } from "../catalog/tokenizers.js";
import type { AddedModel } from "./added.js";
import { type CellsWork, NO_CELLS } from "./cells.js";
import type { Work, Workspace } from "./work.js";

type Fields = Record<string, unknown>;
type Tests<Shape> = { [Name in keyof Shape]-?: (value: unknown) => boolean };

const isObject = (value: unknown): value is Fields => typeof value === "object" && value !== null;
const isString = (value: unknown): value is string => typeof value === "string";
const isBoolean = (value: unknown): boolean => typeof value === "boolean";
const isOneOf = (names: readonly unknown[]) => (value: unknown) => names.includes(value);
const isListOf = (test: (item: unknown) => boolean) => (value: unknown) => Array.isArray(value) && value.every(test);
const isFileRef = (value: unknown): boolean => isObject(value) && isString(value.id) && isString(value.name);
const isChoice = (value: unknown): boolean =>
  isObject(value) && isString(value.source) && isObject(value.options) && isValidChoice(value as unknown as Choice);

function parse(json: string | null): unknown {
  try {
    return JSON.parse(json ?? "");
  } catch {
    return undefined;
  }
}

/** The fields that pass their tests. */
function validFields<Shape>(value: unknown, tests: Tests<Shape>): Partial<Shape> {
  const fields = isObject(value) ? value : {};
  const valid = Object.entries<(field: unknown) => boolean>(tests).filter(([name, test]) => test(fields[name]));
  return Object.fromEntries(valid.map(([name]) => [name, fields[name]])) as Partial<Shape>;
}

const WORK: Tests<Work> = {
  text: isString,
  file: isFileRef,
  hints: isObject,
  geneList: isFileRef,
  verbatim: isBoolean,
  search: isString,
  alleleLength: Number.isSafeInteger,
  record: Number.isSafeInteger,
  choices: (value) =>
    Array.isArray(value) && value.length > 0 && value.length <= MAX_TOKENIZERS && value.every(isChoice),
  suggested: isListOf(isChoice),
  colouring: isOneOf(COLOURINGS),
  fixes: isObject,
  variant: isString,
  pinned: isString,
};

export function readWorkspace(json: string | null, { earlier: none, ...defaults }: Workspace): Workspace {
  const value = parse(json);
  function workIn(fields: unknown): Work {
    // Before the field `verbatim`, spacing could be kept, and a model took any number of expression values.
    const wasVerbatim = isObject(fields) && (fields.keepsSpacing === true || (defaults.verbatim && !fields.geneList));
    return { ...defaults, ...(isObject(fields) && { verbatim: wasVerbatim }), ...validFields(fields, WORK) };
  }
  const earlier = isObject(value) && Array.isArray(value.earlier) ? value.earlier.map(workIn) : none;
  return { ...workIn(value), earlier };
}

export interface Preferences {
  tab: Tab;
  tool: Tool | undefined;
  view: View;
  theme: "light" | "dark" | undefined;
  showsIds: boolean;
  hubUrl: string;
}

export const readPreferences = (json: string | null): Partial<Preferences> =>
  validFields<Preferences>(parse(json), {
    tab: isOneOf(TAB_NAMES),
    tool: isOneOf(Object.keys(TOOLS)),
    view: isOneOf(VIEWS),
    theme: isOneOf(["light", "dark"]),
    showsIds: isBoolean,
    hubUrl: (value) => isString(value) && hubUrlFrom(value) === value,
  });

export function readModels(json: string | null): AddedModel[] {
  const value = parse(json);
  const isModel = (model: unknown): model is AddedModel =>
    isObject(model) &&
    isChoice(model.choice) &&
    isOneOf(Object.keys(KIND_NAMES))(model.kind) &&
    (isString(model.hubUrl) || isListOf(isFileRef)(model.files));
  return Array.isArray(value) ? value.filter(isModel) : [];
}

export const readCellsWork = (json: string | null): CellsWork => ({
  ...NO_CELLS,
  ...validFields<CellsWork>(parse(json), {
    files: isListOf(isFileRef),
    dictionaries: isListOf(isFileRef),
    model: isString,
    layer: isString,
    verbatim: isBoolean,
    cell: Number.isSafeInteger,
  }),
});
