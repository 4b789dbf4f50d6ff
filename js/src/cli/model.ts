import { invalidArgument } from "../checks.js";
import { loadTokenizer, type Tokenizer } from "../index.js";
import { quoted } from "../wording.js";
import type { Flags } from "./arguments.js";
import { ProgressBar } from "./progress.js";
import { tell } from "./terminal.js";

/** A revision may be all digits. */
const TEXT_OPTIONS = new Set(["from", "revision", "token", "hubUrl"]);

function settingOf(setting: string): [string, unknown] {
  const [, key, text = ""] = /^([^=]+)=(.*)$/s.exec(setting) ?? [];
  if (key === undefined) invalidArgument(`--set takes KEY=VALUE, such as k=6, not ${quoted(setting)}`);
  if (TEXT_OPTIONS.has(key)) return [key, text];
  if (/^(true|false)$/i.test(text)) return [key, text.toLowerCase() === "true"];
  return [key, text.trim() === "" || Number.isNaN(Number(text)) ? text : Number(text)];
}

export async function loadModel({ model, set = [] }: Flags): Promise<Tokenizer> {
  if (!model) invalidArgument("--model is needed; scitok presets lists the built-in ones");
  const bar = new ProgressBar(true);
  try {
    return await loadTokenizer(model, {
      onProgress: ({ file, loaded, total }) => bar.show(file, loaded, total),
      // The commands report every loss themselves.
      onWarning({ code, message }) {
        bar.clear();
        if (code === "unknown-class") tell(`scitok: ${message}`);
      },
      ...Object.fromEntries(set.map(settingOf)),
    });
  } finally {
    bar.clear();
  }
}
