// The model cache. One entry holds all the files of one model: a line with the SHA-256 of the rest, a line of JSON that
// lists the files, and their bytes. Users keep these across releases, so a new format needs a new CACHE_NAME and a
// reader for this one. docs/loading.md describes it.
import { builtin } from "../base/node.js";
import { toBytes, toText } from "../base/utf8.js";
import { joinBytes } from "./source.js";

const CACHE_NAME = "scitok-hub-1";
const DIGEST_DIGITS = 64;

/** Without `bytes`, the hub said that there is no such file. */
export interface CachedFile {
  bytes?: Uint8Array | undefined;
  etag?: string | undefined;
}
export type Snapshot = Map<string, CachedFile>;

type Bytes = Uint8Array<ArrayBuffer>;
type Listing = { name: string; size?: number | undefined; etag?: string | undefined }[];

interface Store {
  read(): Promise<Bytes | undefined>;
  write(parts: Bytes[]): Promise<void>;
}

async function sha256(bytes: Bytes): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function userCacheFolder(home: () => string): string {
  const { env, platform } = process;
  if (env.XDG_CACHE_HOME) return env.XDG_CACHE_HOME;
  if (platform === "win32" && env.LOCALAPPDATA) return env.LOCALAPPDATA;
  return home() + (platform === "darwin" ? "/Library/Caches" : "/.cache");
}

async function diskStore(key: URL): Promise<Store | undefined> {
  const [fs, os] = [builtin("node:fs")?.promises, builtin("node:os")];
  if (!fs || !os) return undefined;
  const folder = `${userCacheFolder(os.homedir)}/scitok/${CACHE_NAME}`;
  // Named by a hash, so no id or revision can lead out of the folder.
  const file = `${folder}/${await sha256(toBytes(key.href))}`;
  return {
    read: () => fs.readFile(file),
    async write(parts) {
      const temporary = `${file}.${crypto.randomUUID()}.part`;
      try {
        await fs.mkdir(folder, { recursive: true });
        // A gated model is for this user's eyes.
        await fs.writeFile(temporary, parts, { mode: 0o600 });
        await fs.rename(temporary, file);
      } finally {
        await fs.rm(temporary, { force: true });
      }
    },
  };
}

async function browserStore(key: URL): Promise<Store> {
  const cache = await caches.open(CACHE_NAME);
  return {
    async read() {
      const response = await cache.match(key);
      return response && new Uint8Array(await response.arrayBuffer());
    },
    write: (parts) => cache.put(key, new Response(new Blob(parts))),
  };
}

const storeFor = async (key: URL): Promise<Store> => (await diskStore(key)) ?? browserStore(key);

/** Undefined if there is no entry, if it is damaged, or if there is no cache here. */
export async function readSnapshot(key: URL): Promise<Snapshot | undefined> {
  try {
    const entry = await (await storeFor(key)).read();
    if (entry === undefined) return undefined;
    const body = entry.subarray(DIGEST_DIGITS + 1);
    // The hub would confirm the ETag of a file that has since been damaged here, and its ids would be wrong for good.
    if (toText(entry.subarray(0, DIGEST_DIGITS)) !== (await sha256(body))) return undefined;
    let end = body.indexOf(0x0a) + 1;
    const listing = JSON.parse(toText(body.subarray(0, end))) as Listing;
    return new Map(
      listing.map(({ name, size, etag }) => [
        name,
        size === undefined ? {} : { bytes: body.subarray(end, (end += size)), etag },
      ]),
    );
  } catch {
    return undefined;
  }
}

export async function writeSnapshot(key: URL, snapshot: Snapshot): Promise<void> {
  const files = [...snapshot].sort(([a], [b]) => (a < b ? -1 : 1));
  const listing: Listing = files.map(([name, { bytes, etag }]) => ({ name, size: bytes?.length, etag }));
  try {
    const store = await storeFor(key);
    const body = joinBytes([
      toBytes(`${JSON.stringify(listing)}\n`),
      ...files.flatMap(([, { bytes }]) => (bytes ? [bytes] : [])),
    ]);
    await store.write([toBytes(`${await sha256(body)}\n`), body]);
  } catch {
    // A full or read-only disk must not fail a load that has succeeded.
  }
}
