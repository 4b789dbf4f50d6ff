// What the command takes over from the hub's Python client: its variables, its stored token and its cache.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { type LoadOptions, type ModelSource, ScitokError } from "../slim.js";

/** The first of these variables that is set. An empty one is not. */
const variable = (...names: string[]): string | undefined =>
  names.map((name) => process.env[name]?.trim()).find(Boolean);

const isOn = (name: string): boolean => /^(1|on|yes|true)$/i.test(variable(name) ?? "");

const folderIn = (...names: string[]): string | undefined => variable(...names)?.replace(/^~(?=$|[/\\])/, homedir);

const hubHome = (): string =>
  folderIn("HF_HOME") ?? path.join(folderIn("XDG_CACHE_HOME") ?? path.join(homedir(), ".cache"), "huggingface");

function textIn(file: string): string | undefined {
  try {
    return readFileSync(file, "utf8").trim() || undefined;
  } catch {
    return undefined;
  }
}

const storedToken = (): string | undefined => textIn(folderIn("HF_TOKEN_PATH") ?? path.join(hubHome(), "token"));

/** `given` holds the options of --set. A hub that is named only there does not get the token that a login stored. */
export function hubOptionsOf(given: LoadOptions): LoadOptions {
  const usesLogin = given.hubUrl === undefined && !isOn("HF_HUB_DISABLE_IMPLICIT_TOKEN");
  return {
    token: variable("HF_TOKEN", "HUGGING_FACE_HUB_TOKEN") ?? (usesLogin ? storedToken() : undefined),
    hubUrl: variable("HF_ENDPOINT"),
    offline: isOn("HF_HUB_OFFLINE") || isOn("TRANSFORMERS_OFFLINE"),
  };
}

/** The folder in which Python keeps the files of a revision, if it has any. */
function pythonSnapshot(repository: string, revision = "main"): string | undefined {
  const cache = folderIn("HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE") ?? path.join(hubHome(), "hub");
  const model = path.resolve(cache, `models--${repository.replace("/", "--")}`);
  const commit = textIn(path.join(model, "refs", revision)) ?? revision;
  const folder = path.join(model, "snapshots", commit);
  return /^[\da-f]{40}$/.test(commit) && existsSync(folder) ? folder : undefined;
}

function withAdvice(error: ScitokError, advice: string): ScitokError {
  const { code, problem, reason, transfer } = error;
  return new ScitokError(code, problem, { advice, reason, transfer, cause: error });
}

/** Node's `fetch` goes past a proxy unless it is told otherwise. */
function withProxyAdvice(error: ScitokError): ScitokError {
  const name = ["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy", "ALL_PROXY", "all_proxy"].find((each) =>
    variable(each),
  );
  if (!name) return error;
  const advice = isOn("NODE_USE_ENV_PROXY")
    ? `check the proxy in ${name}, which Node uses from versions 22.21 and 24`
    : `${name} names a proxy, which Node uses only with NODE_USE_ENV_PROXY=1, from versions 22.21 and 24`;
  return withAdvice(error, advice);
}

/** Runs `load`. If that fails because the command is offline, runs it again on Python's copy of the model. */
export async function loadWithHubSettings<Loaded>(
  model: string,
  options: LoadOptions,
  load: (source: ModelSource, options: LoadOptions) => Promise<Loaded>,
): Promise<Loaded> {
  try {
    return await load(model, options);
  } catch (error) {
    if (!(error instanceof ScitokError)) throw error;
    if (error.reason === "unreachable") throw withProxyAdvice(error);
    if (error.reason === "invalid-token" && options.token === storedToken())
      throw withAdvice(error, "it is the one that a login stored: run hf auth login again, or set HF_TOKEN");
    const repository = error.transfer?.repository;
    const folder = repository && options.cache !== false && pythonSnapshot(repository, options.revision);
    if (!folder) throw error;
    return repository === model ? load(folder, options) : load(model, { ...options, from: folder });
  }
}
