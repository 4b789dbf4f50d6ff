// The protocol of the Hugging Face Hub.
import { invalidArgument } from "../base/checks.js";
import { type ErrorDetails, ScitokError } from "../base/errors.js";
import { option, phrase } from "../base/phrase.js";
import { quoted } from "../base/wording.js";
import type { CachedFile } from "./cache.js";
import { cannotFetch, download, statusOf } from "./download.js";
import { subfolderOf } from "./source.js";
import type { LoadOptions } from "./types.js";
import { below, folderUrl, inBrowser } from "./url.js";
import { isWebPage } from "./web.js";

const DEFAULT_HUB = "https://huggingface.co";
const PATIENCE_WITH_A_COPY_SECONDS = 5;
const TOKEN = option("token");

export const isCommit = (revision: string): boolean => /^[\da-f]{40}$/.test(revision);

/** A browser hides the redirect that has the header, but the hub's address for a small file names the commit too. */
function commitOf({ headers, url }: Response): string | undefined {
  const commit = headers.get("x-repo-commit") ?? /\/resolve-cache\/.*?\/([\da-f]{40})\//.exec(url)?.[1];
  return commit && isCommit(commit) ? commit : undefined;
}

export const noRepository = (repository: string, answer: string): ScitokError =>
  new ScitokError("not-found", `${repository}: the repository does not exist, or is private or gated (${answer})`, {
    reason: "no-repository",
    advice: phrase`check its name, pass ${TOKEN}, or start a path with "./"`,
  });

/** Fetches the files of one model, all from the commit that the first reply names. */
export class HubClient {
  readonly #repository: string;
  readonly #options: LoadOptions;
  readonly #hub: URL;
  readonly #revision: string;
  readonly #subfolder: string[];
  #commit: string | undefined;
  #first: Promise<unknown> | undefined;
  /** A mirror's way to say that a file is missing. From a server that names commits, it is a fault on the way. */
  #plainMiss: ScitokError | undefined;

  constructor(repository: string, options: LoadOptions) {
    const { revision = "main", token, hubUrl = DEFAULT_HUB } = options;
    if (/^\.{0,2}$|\p{Surrogate}/u.test(revision))
      invalidArgument(phrase`the ${option("revision")} ${quoted(revision)} is not a branch, tag or commit`);
    if (token && !/^[!-~]+$/.test(token))
      invalidArgument(phrase`the ${TOKEN} has white space or other characters that a header cannot hold`);
    this.#repository = repository;
    this.#options = options;
    this.#hub = folderUrl(hubUrl.toString(), option("hubUrl"));
    this.#revision = revision;
    this.#subfolder = subfolderOf(options);
  }

  /** Whether any reply has shown that the repository exists. */
  get isFound(): boolean {
    return this.#commit !== undefined;
  }

  urlOf(name: string, revision = this.#revision): URL {
    return below(this.#hub, ...this.#repository.split("/"), "resolve", revision, ...this.#subfolder, name);
  }

  /** Gives `known` itself if the file is unchanged. */
  async fetch(name: string, known: CachedFile | undefined, signal: AbortSignal): Promise<CachedFile> {
    const request = (): Promise<CachedFile> => this.#request(name, known, signal);
    const file = await (this.#first?.then(request) ?? (this.#first = request()));
    if (this.#commit && this.#plainMiss) throw this.#plainMiss;
    return file;
  }

  async #request(name: string, known: CachedFile | undefined, signal: AbortSignal): Promise<CachedFile> {
    const url = this.urlOf(name, this.#commit);
    const { response, bytes } = await download(url, name, {
      init: this.#requestInit(known?.etag),
      patience: known && PATIENCE_WITH_A_COPY_SECONDS,
      retries: !known,
      signal,
      onProgress: this.#options.onProgress,
      onReply: (reply) => (this.#commit ??= commitOf(reply)),
      rateLimitAdvice: this.#options.token ? [] : phrase`, or pass ${TOKEN}`,
    });
    // A network's sign-in page stands where the hub should be, so the copy is the best there is.
    if (bytes && known && isWebPage(bytes)) throw cannotFetch(url, "the answer is an HTML page");
    if (bytes) return { bytes, etag: response.headers.get("etag") ?? undefined };
    if (response.status === 304 && known?.etag) return known;
    const error = this.#refusal(url, response);
    if (error) throw error;
    return {};
  }

  #requestInit(etag: string | undefined): RequestInit {
    const { token, cache = true } = this.#options;
    const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
    // A browser revalidates by its own HTTP cache; there If-None-Match would need a preflight.
    if (inBrowser()) return { headers, cache: cache ? "no-cache" : "no-store" };
    return { headers: etag ? { ...headers, "if-none-match": etag } : headers };
  }

  /** The error that an answer without the file means, or undefined if it means that there is no such file. */
  #refusal(url: URL, response: Response): ScitokError | undefined {
    const { status } = response;
    const code = response.headers.get("x-error-code");
    const notFound = (problem: string, details: ErrorDetails): ScitokError =>
      new ScitokError("not-found", `${this.#repository}: ${problem} (${statusOf(response)})`, details);
    // The hub redirects to its storage only for a file that it has.
    const { origin } = new URL(response.url, url);
    if (code === null && origin !== url.origin)
      return cannotFetch(url, `${statusOf(response)} from ${origin}, where the hub redirected`);
    if (status === 404 && code === "EntryNotFound") return undefined;
    if (status === 404 && code === null) {
      this.#plainMiss = cannotFetch(url, `${statusOf(response)}, without the hub's X-Error-Code`);
      return undefined;
    }
    if (code === "RevisionNotFound")
      return notFound(`there is no revision ${quoted(this.#commit ?? this.#revision, 80)}`, { reason: "no-revision" });
    if (code === "GatedRepo") {
      const advice = phrase`accept its terms on the hub, and pass ${TOKEN}`;
      return notFound("the repository is gated", { reason: "gated", advice });
    }
    // The hub answers 404 to a valid token that may not see a repository.
    if (status === 401 && this.#options.token)
      return notFound("the token is invalid or has expired, or is not for this private repository", {
        reason: code === "RepoNotFound" ? "no-repository" : "invalid-token",
        advice: phrase`check ${TOKEN}`,
      });
    if (status !== 401 && status !== 403 && status !== 404) return cannotFetch(url, statusOf(response));
    return noRepository(this.#repository, statusOf(response));
  }
}
