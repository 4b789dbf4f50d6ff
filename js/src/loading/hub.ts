// A repository on the Hugging Face Hub, or on a server that speaks its protocol.
import { invalidArgument } from "../checks.js";
import { ScitokError } from "../errors.js";
import { builtin } from "../node.js";
import type { LoadOptions } from "../types.js";
import { quoted } from "../wording.js";
import { type CachedFile, readSnapshot, type Snapshot, writeSnapshot } from "./cache.js";
import { download } from "./download.js";
import type { Folder, Source } from "./source.js";
import { below, httpUrl } from "./web.js";

const DEFAULT_HUB = "https://huggingface.co";

function refusal(repository: string, revision: string, file: string, response: Response): ScitokError {
  const { status } = response;
  const reason = response.headers.get("x-error-code");
  const notFound = (cause: string): ScitokError =>
    new ScitokError("not-found", `${repository}: ${cause} (HTTP ${status})`);
  if (reason === "RevisionNotFound") return notFound(`there is no revision ${quoted(revision, 80)}`);
  if (reason === "GatedRepo") return notFound("the repository is gated; accept its terms on the hub, and pass token");
  if (status === 401 || status === 403 || status === 404) {
    return notFound("the repository does not exist, or is private or gated; check its name, or pass token");
  }
  return new ScitokError("network", `${repository}: cannot fetch ${file}: HTTP ${status}`);
}

/** `preset` is part of the cache's key, since presets read different files. */
export function hubSource(repository: string, preset: string, options: LoadOptions): Source {
  const { revision = "main", token, hubUrl = DEFAULT_HUB, cache = true, onProgress } = options;
  if (/^\.{0,2}$|\p{Surrogate}/u.test(revision))
    invalidArgument(`the revision ${quoted(revision)} is not a branch, tag or commit`);
  if (token && !/^[!-~]+$/.test(token))
    invalidArgument("the token has white space or other characters that a header cannot hold");
  const base = below(httpUrl(hubUrl.toString(), "hubUrl"), `${repository}/resolve/${encodeURIComponent(revision)}`);
  const key = `${base.href}#${preset}`;

  async function fetchFile(name: string, known: CachedFile | undefined): Promise<CachedFile> {
    // `fetch` drops this header when it is redirected to another origin.
    const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
    // A browser revalidates by its own HTTP cache; there this header would need a preflight.
    const inNode = builtin("node:fs") !== undefined;
    if (inNode && known?.etag) headers["if-none-match"] = known.etag;
    const { response, bytes } = await download(
      below(base, name),
      name,
      inNode ? { headers } : { headers, cache: cache ? "no-cache" : "no-store" },
      options,
    );
    if (bytes) return { bytes, etag: response.headers.get("etag") ?? undefined };
    if (response.status === 304 && known) return reported(name, known);
    if (response.status === 404 && (response.headers.get("x-error-code") ?? "EntryNotFound") === "EntryNotFound")
      return {};
    throw refusal(repository, revision, name, response);
  }

  function reported(file: string, cached: CachedFile): CachedFile {
    if (cached.bytes) onProgress?.({ file, loaded: cached.bytes.length, total: cached.bytes.length });
    return cached;
  }

  const folder = (get: (name: string) => Promise<CachedFile>): Folder => ({
    describe: () => repository,
    read: async (name) => (await get(name)).bytes,
  });

  return async (use) => {
    const cached = cache ? await readSnapshot(key) : undefined;
    const isCommit = /^[\da-f]{40}$/.test(revision);
    const fresh: Snapshot = new Map();
    try {
      const result = await use(
        folder(async (name) => {
          const known = cached?.get(name);
          const file = isCommit && known ? reported(name, known) : await fetchFile(name, known);
          fresh.set(name, file);
          return file;
        }),
      );
      // Only files that made a tokenizer are kept, and all at once, so the cache never mixes two versions of a model.
      const changed = [...fresh].some(([name, file]) => !cached?.has(name) || file.bytes !== cached.get(name)?.bytes);
      if (cache && changed) await writeSnapshot(key, fresh);
      return result;
    } catch (error) {
      if (!cached || !(error instanceof ScitokError) || error.code !== "network") throw error;
      return use(
        folder((name) => {
          const file = cached.get(name);
          return file ? Promise.resolve(reported(name, file)) : Promise.reject(error);
        }),
      );
    }
  };
}
