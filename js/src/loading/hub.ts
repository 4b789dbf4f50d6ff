// A repository on the Hugging Face Hub, or on a server that speaks its protocol.
import { invalidArgument } from "../checks.js";
import { ScitokError } from "../errors.js";
import type { LoadOptions } from "./types.js";
import { quoted } from "../wording.js";
import { type CachedFile, readSnapshot, type Snapshot, writeSnapshot } from "./cache.js";
import { cannotFetch, download } from "./download.js";
import type { Folder, Source } from "./source.js";
import { below, folderUrl, inBrowser } from "./url.js";
import { failingTogether, isWebPage } from "./web.js";

const DEFAULT_HUB = "https://huggingface.co";
const PATIENCE_WITH_A_COPY_SECONDS = 5;

/** The error that an answer without the file means, or undefined if it means that there is no such file. */
function refusal(repository: string, revision: string, url: URL, response: Response): ScitokError | undefined {
  const { status } = response;
  const reason = response.headers.get("x-error-code");
  const notFound = (cause: string): ScitokError =>
    new ScitokError("not-found", `${repository}: ${cause} (HTTP ${status})`);
  // The hub redirects to its storage only for a file that it has.
  const { origin } = new URL(response.url, url);
  if (reason === null && origin !== url.origin)
    return cannotFetch(url, `HTTP ${status} from ${origin}, where the hub redirected`);
  if (status === 404 && (reason ?? "EntryNotFound") === "EntryNotFound") return undefined;
  if (reason === "RevisionNotFound") return notFound(`there is no revision ${quoted(revision, 80)}`);
  if (reason === "GatedRepo") return notFound("the repository is gated; accept its terms on the hub, and pass token");
  if (status !== 401 && status !== 403 && status !== 404) return cannotFetch(url, `HTTP ${status}`);
  return notFound(
    'the repository does not exist, or is private or gated; check its name, pass token, or start a path with "./"',
  );
}

function requestInit({ token, cache = true }: LoadOptions, etag: string | undefined): RequestInit {
  const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
  // A browser revalidates by its own HTTP cache; there If-None-Match would need a preflight.
  if (inBrowser()) return { headers, cache: cache ? "no-cache" : "no-store" };
  return { headers: etag ? { ...headers, "if-none-match": etag } : headers };
}

/** `preset` is part of the cache's key, since presets read different files. */
export function hubSource(repository: string, preset: string, options: LoadOptions): Source {
  const { revision = "main", token, hubUrl = DEFAULT_HUB, cache = true, onProgress } = options;
  if (/^\.{0,2}$|\p{Surrogate}/u.test(revision))
    invalidArgument(`the revision ${quoted(revision)} is not a branch, tag or commit`);
  if (token && !/^[!-~]+$/.test(token))
    invalidArgument("the token has white space or other characters that a header cannot hold");
  const base = below(folderUrl(hubUrl.toString(), "hubUrl"), `${repository}/resolve/${encodeURIComponent(revision)}`);
  const key = below(base, `snapshot-${preset}`);
  const isCommit = /^[\da-f]{40}$/.test(revision);

  function reported(file: string, known: CachedFile): CachedFile {
    if (known.bytes) onProgress?.({ file, loaded: known.bytes.length, total: known.bytes.length });
    return known;
  }

  async function currentFile(name: string, known: CachedFile | undefined, signal: AbortSignal): Promise<CachedFile> {
    if (known && isCommit) return reported(name, known);
    const url = below(base, name);
    const init = requestInit(options, known?.etag);
    const patience = known && PATIENCE_WITH_A_COPY_SECONDS;
    const { response, bytes } = await download(url, name, { init, patience, signal, onProgress });
    // A network's sign-in page stands where the hub should be, so the copy is the best there is.
    if (bytes && known && isWebPage(bytes)) throw cannotFetch(url, "the answer is an HTML page");
    if (bytes) return { bytes, etag: response.headers.get("etag") ?? undefined };
    if (response.status === 304 && known?.etag) return reported(name, known);
    const error = refusal(repository, revision, url, response);
    if (error) throw error;
    return {};
  }

  const folder = (read: Folder["read"]): Folder => ({ describe: () => repository, read });

  return async (use) => {
    const cached = cache ? await readSnapshot(key) : undefined;
    const fresh: Snapshot = new Map();
    const readCurrent = failingTogether(options.signal, async (name, signal) => {
      const file = await currentFile(name, cached?.get(name), signal);
      fresh.set(name, file);
      return file.bytes;
    });
    try {
      const result = await use(folder(readCurrent));
      // Only files that made a tokenizer are kept, and all at once, so a failed update leaves the old copy whole.
      const changed = [...fresh].some(([name, file]) => !cached?.has(name) || file.bytes !== cached.get(name)?.bytes);
      if (cache && changed) await writeSnapshot(key, fresh);
      return result;
    } catch (error) {
      if (!cached || !(error instanceof ScitokError) || error.code !== "network") throw error;
      return use(
        folder((name) => {
          const known = cached.get(name);
          return known ? Promise.resolve(reported(name, known).bytes) : Promise.reject(error);
        }),
      );
    }
  };
}
