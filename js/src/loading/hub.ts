// A repository on the Hugging Face Hub, or on a server that speaks its protocol, with the cache in front of it.
import { ScitokError } from "../base/errors.js";
import { option, phrase } from "../base/phrase.js";
import { type CachedFile, readSnapshot, type Snapshot, writeSnapshot } from "./cache.js";
import { HubClient, isCommit, noRepository } from "./hub-client.js";
import { type Folder, type Source, subfolderOf } from "./source.js";
import type { LoadOptions } from "./types.js";
import { failingTogether } from "./web.js";

const hasCode = (error: unknown, code: string): boolean => error instanceof ScitokError && error.code === code;

/** `preset` is part of the cache's key, as is all else that decides which files are read. */
export function hubSource(repository: string, preset: string, options: LoadOptions): Source {
  const { revision = "", cache = true, onProgress } = options;
  const hub = new HubClient(repository, options);
  const key = hub.urlOf(`snapshot-${preset}${options.useFast === false ? ".slow" : ""}`);
  const place = [repository, ...subfolderOf(options)].join("/");
  const folder = (read: Folder["read"]): Folder => ({ prefix: () => `${place}: `, read });

  function report(file: string, { bytes }: CachedFile = {}): Uint8Array | undefined {
    if (bytes) onProgress?.({ file, loaded: bytes.length, total: bytes.length });
    return bytes;
  }

  /** An entry that does not list a file is from a release that made this tokenizer without it. */
  const folderOf = (snapshot: Snapshot): Folder =>
    folder((name) => new Promise((resolve) => resolve(report(name, snapshot.get(name)))));

  return async (use) => {
    const cached = cache ? await readSnapshot(key) : undefined;
    if (options.offline) {
      if (cached) return use(folderOf(cached));
      throw new ScitokError("network", phrase`${place} is not in the cache, and ${option("offline")} is set`, {
        reason: "offline",
        transfer: { repository },
        advice: "load it once with a connection",
      });
    }

    const fresh: Snapshot = new Map();
    const readCurrent = failingTogether(options.signal, async (name, signal) => {
      const known = cached?.get(name);
      const file = known && isCommit(revision) ? known : await hub.fetch(name, known, signal);
      fresh.set(name, file);
      return file === known ? report(name, known) : file.bytes;
    });
    try {
      const result = await use(folder(readCurrent));
      // Only files that made a tokenizer are kept, and all at once, so a failed update leaves the old copy whole.
      const changed = [...fresh].some(([name, file]) => !cached?.has(name) || file.bytes !== cached.get(name)?.bytes);
      if (cache && changed) await writeSnapshot(key, fresh);
      return result;
    } catch (error) {
      // A plain mirror answers for a missing repository as for a missing file.
      const isEmpty = !hub.isFound && fresh.size > 0 && [...fresh.values()].every(({ bytes }) => !bytes);
      if (isEmpty && hasCode(error, "not-found") && !(error as ScitokError).reason)
        throw noRepository(place, "HTTP 404 for each of a model's files");
      if (!cached || !hasCode(error, "network")) throw error;
      return use(folderOf(cached)).catch((failure: unknown) => {
        throw hasCode(failure, "not-found") ? error : failure;
      });
    }
  };
}
