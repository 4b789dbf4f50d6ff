// Output is written under a temporary name beside its place, and renamed when it is complete.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, renameSync, rmSync, statSync } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { isatty } from "node:tty";
import { writing } from "./sink.js";

const STOPS: readonly NodeJS.Signals[] = ["SIGINT", "SIGTERM", "SIGQUIT", "SIGXCPU"];

/** Node undoes what nohup does to SIGHUP, but nohup also takes every standard stream off the terminal. */
export const heedsHangUp = (): boolean => [0, 1, 2].some((descriptor) => isatty(descriptor));

/** Lends a new folder in `parent`, and removes it however the work ends. */
async function withScratch(path: string, parent: string, work: (scratch: string) => Promise<void>): Promise<void> {
  const scratch = await writing(path, () => mkdtempSync(join(parent, ".scitok-")));
  const signals = heedsHangUp() ? [...STOPS, "SIGHUP"] : STOPS;
  const cleanUp = (): void => {
    for (const signal of signals) process.off(signal, interrupt);
    rmSync(scratch, { recursive: true, force: true });
  };
  const interrupt = (signal: NodeJS.Signals): void => {
    cleanUp();
    process.kill(process.pid, signal);
  };
  for (const signal of signals) process.on(signal, interrupt);
  try {
    await work(scratch);
  } finally {
    cleanUp();
  }
}

/** `shown` is the path that messages name. */
async function withFile(shown: string, path: string, fill: (file: FileHandle) => Promise<void>): Promise<void> {
  const file = await writing(shown, () => open(path, "w"));
  try {
    await fill(file);
  } finally {
    await writing(shown, () => file.close());
  }
}

export async function stageFile(path: string, fill: (file: FileHandle) => Promise<void>): Promise<void> {
  const existing = await writing(path, () => statSync(path, { throwIfNoEntry: false }));
  // A device or a pipe cannot be replaced.
  if (existing && !existing.isFile()) return withFile(path, path, fill);
  const target = existing ? realpathSync(path) : path;
  return withScratch(path, dirname(target), async (scratch) => {
    const staged = join(scratch, basename(target));
    await withFile(path, staged, async (file) => {
      if (existing) await writing(path, () => file.chmod(existing.mode));
      await fill(file);
    });
    await writing(path, () => renameSync(staged, target));
  });
}

/** `fill` makes some of the files `names` in the folder that it is given. Files with other names in an existing folder stay. */
export async function stageFolder(
  path: string,
  names: readonly string[],
  fill: (folder: string) => Promise<void>,
): Promise<void> {
  const exists = existsSync(path);
  const parent = exists ? path : dirname(resolve(path));
  await writing(path, () => mkdirSync(parent, { recursive: true }));
  return withScratch(path, parent, async (scratch) => {
    // A temporary folder is private, and the result should not be.
    const staged = join(scratch, "output");
    await writing(path, () => mkdirSync(staged));
    await fill(staged);
    await writing(path, () => {
      if (!exists) return renameSync(staged, path);
      // Old and new files are never there together.
      for (const name of names) rmSync(join(path, name), { force: true });
      for (const name of readdirSync(staged)) renameSync(join(staged, name), join(path, name));
    });
  });
}
