// From --set and the environment to load options.
import type { LoadOptions, OptionMention } from "../slim.js";
import { hubOptionsOf } from "./hub.js";
import { messageOf, quoted, wrongUsage } from "./terminal.js";

/** A revision may be all digits, and a token may be "true". */
const TEXT_OPTIONS = new Set(["from", "revision", "subfolder", "token", "hubUrl", "unk", "pad", "mask"]);
const LIST_OPTIONS = new Set(["tokens", "prefix", "suffix"]);

/** JSON is there for tokens that hold a comma. "[CLS]" is a token. */
function listOf(key: string, text: string): unknown {
  if (!/^\[\s*("|\]$)/.test(text)) return text === "" ? [] : text.split(",");
  try {
    return JSON.parse(text);
  } catch (error) {
    wrongUsage(`--set ${key} takes a list such as A,C,G,T or ["A","C"], and this is no JSON: ${messageOf(error)}`);
  }
}

function optionOf(setting: string): [string, unknown] {
  const [, key, text = ""] = /^([^=]+)=(.*)$/s.exec(setting) ?? [];
  if (key === undefined) wrongUsage(`--set takes KEY=VALUE, such as k=6, not ${quoted(setting)}`);
  if (TEXT_OPTIONS.has(key)) return [key, text];
  if (LIST_OPTIONS.has(key)) return [key, listOf(key, text)];
  if (/^(true|false)$/i.test(text)) return [key, text.toLowerCase() === "true"];
  return [key, text.trim() === "" || Number.isNaN(Number(text)) ? text : Number(text)];
}

export function loadOptionsOf(settings: readonly string[]): LoadOptions {
  const given: LoadOptions = Object.fromEntries(settings.map(optionOf));
  return { ...hubOptionsOf(given), ...given };
}

const VARIABLES: Readonly<Record<string, string>> = {
  token: "HF_TOKEN",
  hubUrl: "HF_ENDPOINT",
  offline: "HF_HUB_OFFLINE",
};

/** How the command's user gives a load option. */
export function settingFor({ option, value }: OptionMention): string {
  const variable = VARIABLES[option];
  return `--set ${option}${value === undefined ? "" : `=${value}`}${variable ? ` (or ${variable})` : ""}`;
}
