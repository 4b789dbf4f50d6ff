// The model cache. One entry holds all the files of one model: a line of JSON that lists them, then their bytes.
// Users keep these across releases, so a change of format needs a new CACHE_NAME and a migration.
import { builtin } from "../node.js";
import { toBytes, toText } from "../utf8.js";

const CACHE_NAME = "scitok-hub-1";

/** Without `bytes`, the hub said that there is no such file. */
export interface CachedFile {
  bytes?: Uint8Array | undefined;
  etag?: string | undefined;
}
export type Snapshot = Map<string, CachedFile>;

type Listing = { name: string; size?: number | undefined; etag?: string | undefined }[];

interface Store {
  read(): Promise<Uint8Array | undefined>;
  write(parts: Uint8Array[]): Promise<void>;
}

function diskStore(key: string): Store | undefined {
  const [fs, os, path, crypto] = [builtin("node:fs"), builtin("node:os"), builtin("node:path"), builtin("node:crypto")];
  if (!fs || !os || !path || !crypto) return undefined;
  const { env, platform } = process;
  const byDefault =
    platform === "win32"
      ? env.LOCALAPPDATA
      : platform === "darwin"
        ? path.join(os.homedir(), "Library", "Caches")
        : undefined;
  const folder = path.join(env.XDG_CACHE_HOME || byDefault || path.join(os.homedir(), ".cache"), "scitok", CACHE_NAME);
  const file = path.join(folder, crypto.createHash("sha256").update(key).digest("hex"));
  return {
    read: () => fs.promises.readFile(file),
    async write(parts) {
      const temporary = `${file}.${crypto.randomUUID()}.part`;
      try {
        await fs.promises.mkdir(folder, { recursive: true });
        // A gated model is for this user's eyes.
        await fs.promises.writeFile(temporary, parts, { mode: 0o600 });
        await fs.promises.rename(temporary, file);
      } finally {
        await fs.promises.rm(temporary, { force: true });
      }
    },
  };
}

function browserStore(key: string): Store {
  // The Cache API ignores a fragment.
  const url = key.replace("#", "/snapshot-");
  return {
    async read() {
      const response = await (await caches.open(CACHE_NAME)).match(url);
      return response && new Uint8Array(await response.arrayBuffer());
    },
    write: async (parts) =>
      (await caches.open(CACHE_NAME)).put(url, new Response(new Blob(parts as Uint8Array<ArrayBuffer>[]))),
  };
}

const storeFor = (key: string): Store => diskStore(key) ?? browserStore(key);

/** Undefined if there is no entry, if it is damaged, or if there is no cache here. */
export async function readSnapshot(key: string): Promise<Snapshot | undefined> {
  try {
    const entry = await storeFor(key).read();
    if (entry === undefined) return undefined;
    let end = entry.indexOf(0x0a) + 1;
    const listing = JSON.parse(toText(entry.subarray(0, end))) as Listing;
    const files = listing.map(({ name, size, etag }): [string, CachedFile] => [
      name,
      size === undefined ? {} : { bytes: entry.subarray(end, (end += size)), etag },
    ]);
    return end === entry.length ? new Map(files) : undefined;
  } catch {
    return undefined;
  }
}

export async function writeSnapshot(key: string, snapshot: Snapshot): Promise<void> {
  const listing: Listing = Array.from(snapshot, ([name, { bytes, etag }]) => ({ name, size: bytes?.length, etag }));
  const contents = [...snapshot.values()].flatMap(({ bytes }) => (bytes ? [bytes] : []));
  try {
    await storeFor(key).write([toBytes(`${JSON.stringify(listing)}\n`), ...contents]);
  } catch {
    // A full or read-only disk must not fail a load that has succeeded.
  }
}
