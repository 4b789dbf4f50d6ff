// The user's files, in memory and in IndexedDB. Stored work refers to them by id.
import { signal } from "@preact/signals";
import { MAX_STORED_BYTES } from "../base/limits.js";
import type { FileRef } from "../work/work.js";

const DATABASE = "scitok-page-1";
const STORE = "files";

const inMemory = new Map<string, File>();
let database: Promise<IDBDatabase> | undefined;

/** The ids of the files that will be gone after a reload. */
export const unstored = signal<string[]>([]);

export const newId = (): string => `${Date.now()}-${Math.random().toString(36).slice(2)}`;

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

/** As bytes, since Safari's private windows store no `File`, and a file on disk may change. */
async function store(id: string, file: File): Promise<void> {
  if (file.size > MAX_STORED_BYTES) throw new RangeError("too large to store");
  const bytes = await file.arrayBuffer();
  await transact("readwrite", (files) => files.put(bytes, id));
}

export function keepFile(file: File): FileRef {
  const id = newId();
  inMemory.set(id, file);
  store(id, file).catch(() => (unstored.value = [...unstored.value, id]));
  return { id, name: file.name };
}

export async function fileOf({ id, name }: FileRef): Promise<File> {
  if (!inMemory.has(id)) {
    const bytes: unknown = await transact("readonly", (files) => files.get(id)).catch(() => undefined);
    if (bytes instanceof ArrayBuffer) inMemory.set(id, new File([bytes], name));
  }
  const file = inMemory.get(id);
  if (!file) throw new Error(`${name} could not be kept in this browser; open it again`);
  return file;
}

/** Deletes the files that were stored before `time`, but for those in use. */
export async function deleteFiles(time: number, inUse: readonly FileRef[] = []): Promise<void> {
  const ids = (await transact("readonly", (files) => files.getAllKeys())) as string[];
  for (const id of ids)
    if (parseInt(id) <= time && !inUse.some((ref) => ref.id === id))
      await transact("readwrite", (files) => files.delete(id));
}
