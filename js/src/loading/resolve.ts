// Tells what kind of source the caller means.
import { invalidArgument } from "../base/checks.js";
import { ScitokError } from "../base/errors.js";
import { builtin } from "../base/node.js";
import { listPresets } from "../presets/table.js";
import type { LoadOptions, ModelFiles, ModelSource } from "./types.js";
import { nearest, quoted, tagOf } from "../base/wording.js";
import { hubSource } from "./hub.js";
import { diskFolder, folderInHand, isFolder } from "./local.js";
import { type Folder, looksLikeModelFile, notAFolder, type Source } from "./source.js";
import { folderUrl } from "./url.js";
import { webFolder } from "./web.js";

const HUB_ID = /^\w[\w.-]*(\/\w[\w.-]*)?$/;

const only =
  (folder: Folder): Source =>
  (use) =>
    use(folder);

// "gpt2" is a hub id, but "esm-2" is a slip that should not become a request.
function bareName(name: string, hub: Source): Source {
  const names = listPresets().map((preset) => preset.name);
  const near = nearest(name, names);
  const meant =
    near.distance <= Math.max(1, near.name.length / 4)
      ? near.name
      : names.find((preset) => name.length > 3 && preset.startsWith(name));
  const hint = `there is no preset ${quoted(name)}; the nearest is "${meant ?? near.name}"`;
  if (meant !== undefined) invalidArgument(hint);
  return (use) =>
    hub(use).catch((error: unknown) => {
      if (!(error instanceof ScitokError) || (error.code !== "not-found" && error.code !== "network")) throw error;
      throw error.within(`${hint}. As a hub id`);
    });
}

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
  if (!HUB_ID.test(text))
    invalidArgument(`${quoted(text, 80)} is not a preset, a folder, a URL or a hub id such as "owner/name"`);
  const hub = hubSource(text, preset, options);
  return preset === "" && !text.includes("/") ? bareName(text, hub) : hub;
}
