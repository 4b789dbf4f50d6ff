// The user's files, in memory and in IndexedDB. Stored work refers to them by id.
import { signal } from "@preact/signals";
import { MAX_STORED_BYTES } from "../base/limits.js";
import { fileId, type FileRef, fingerprintIn, timeIn } from "../work/file-ref.js";
import { ask } from "../worker/client.js";

const DATABASE = "scitok-page-1";
const STORE = "files";

const inMemory = new Map<string, File>();
/** The ids of those that are stored, or could not be. */
const handled = new Set<string>();
let database: Promise<IDBDatabase> | undefined;

/** The ids of the files that will be gone after a reload. */
export const unstored = signal<string[]>([]);

async function transact<Result>(
  mode: IDBTransactionMode,
  act: (store: IDBObjectStore) => IDBRequest<Result>,
): Promise<Result> {
  database ??= new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the database did not open"));
  });
  const transaction = (await database).transaction(STORE, mode);
  const request = act(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error ?? new Error("the transaction was aborted"));
  });
}

/** Gives a file its place in memory. The same content gets the same id. */
export async function holdFile(file: File): Promise<FileRef> {
  const fingerprint = `${file.size}.${await ask("fingerprintOf", file)}`;
  const id = [...inMemory.keys()].find((each) => fingerprintIn({ id: each }) === fingerprint) ?? fileId(fingerprint);
  inMemory.set(id, file);
  return { id, name: file.name };
}

/** As bytes, since Safari's private windows store no `File`, and a file on disk may change. */
async function store(id: string, file: File): Promise<void> {
  if (file.size > MAX_STORED_BYTES) throw new RangeError("too large to store");
  const bytes = await file.arrayBuffer();
  await transact("readwrite", (files) => files.put(bytes, id));
}

/** Stores those that are only in memory. */
export function storeFiles(refs: readonly FileRef[]): void {
  for (const { id } of refs) {
    const file = inMemory.get(id);
    if (!file || handled.has(id)) continue;
    handled.add(id);
    store(id, file).catch(() => (unstored.value = [...unstored.value, id]));
  }
}

export async function fileOf({ id, name }: FileRef): Promise<File> {
  if (!inMemory.has(id)) {
    const bytes: unknown = await transact("readonly", (files) => files.get(id)).catch(() => undefined);
    if (!(bytes instanceof ArrayBuffer)) throw new Error(`${name} could not be kept in this browser; open it again`);
    inMemory.set(id, new File([bytes], name));
    handled.add(id);
  }
  return inMemory.get(id) as File;
}

/** Deletes the files that were opened before `time`, but for those in use. */
export async function deleteFiles(time: number, inUse: readonly FileRef[] = []): Promise<void> {
  const ids = (await transact("readonly", (files) => files.getAllKeys())) as string[];
  for (const id of ids) {
    if (timeIn(id) > time || inUse.some((ref) => ref.id === id)) continue;
    handled.delete(id);
    await transact("readwrite", (files) => files.delete(id));
  }
}
