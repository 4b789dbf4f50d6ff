// Tells what kind of source the caller means.
import { invalidArgument } from "../base/checks.js";
import { ScitokError } from "../base/errors.js";
import { option, phrase } from "../base/phrase.js";
import { builtin } from "../base/node.js";
import { nearestPreset, PRESETS } from "../presets/table.js";
import type { LoadOptions, ModelFiles, ModelSource } from "./types.js";
import { quoted, tagOf } from "../base/wording.js";
import { hubSource } from "./hub.js";
import { diskFolder, folderInHand, isFolder } from "./local.js";
import { type Folder, looksLikeModelFile, notAFolder, type Source } from "./source.js";
import { folderUrl } from "./url.js";
import { webFolder } from "./web.js";

const HUB_ID = /^\w[\w.-]*\/\w[\w.-]*$/;

const only =
  (folder: Folder): Source =>
  (use) =>
    use(folder);

/** `preset` is the one whose files these are, or "". */
export function openSource(source: ModelSource, preset: string, options: LoadOptions): Source {
  if (tagOf(source) === "Object") return only(folderInHand(source as ModelFiles, options));
  const text = (source as string | URL).toString();
  const hasScheme = /^[a-z][a-z\d+.-]+:/i.test(text);
  const isPath = /^([./\\]|[a-z]:[/\\])/i.test(text);
  const urls = builtin("node:url");

  if (urls && /^file:/i.test(text)) return only(diskFolder(() => urls.fileURLToPath(text), options));
  if (hasScheme || (isPath && !urls)) return only(webFolder(folderUrl(text, "the source"), options));
  if (isPath || isFolder(text)) return only(diskFolder(() => text, options));
  if (looksLikeModelFile(text)) throw notAFolder(text);
  if (!HUB_ID.test(text)) {
    const problem = `${quoted(text, 80)} is not a preset, a folder, a URL or a hub id such as "owner/name"`;
    invalidArgument(
      problem,
      preset === "" && /^[\w.-]+$/.test(text) ? nearestPreset(text, [...PRESETS.keys()]) : undefined,
    );
  }
  // A slip in "models/mine" must not send that name, and the token, to the hub.
  const [owner = ""] = text.split("/");
  if (isFolder(owner) && options.revision === undefined) {
    throw new ScitokError("not-found", `the folder ${owner} holds no folder ${text}`, {
      advice: phrase`if that is a hub id, pass a ${option("revision")}, such as main`,
    });
  }
  return hubSource(text, preset, options);
}
