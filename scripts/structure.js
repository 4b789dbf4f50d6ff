// Holds the shape of the code: its layers, and no circle of imports. Each check takes sources by their paths from the
// project's root, and gives a line for each fault. docs/architecture.md says what each folder is for.
import path from "node:path";
import ts from "typescript";

/** In each of these, a folder uses only itself and the folders on lower lines. */
const LAYERS = {
  cpp: [
    "bindings",
    "loaders train cells",
    "formats",
    "spec",
    "pipeline records",
    "normalizers splitters models decoders",
    "kernels patterns",
    "text",
    "core",
  ],
  "js/src": [
    "cli",
    "transformers outputs train cells",
    "io",
    "loading",
    "tokenizer",
    "notices presets",
    "engine judges",
    "base",
  ],
  "web-demo/src": [
    "app",
    "editor results training cells",
    "models records variant molecule expression",
    "tokens",
    "state",
    "worker",
    "work",
    "catalog",
    "ui",
    "base",
  ],
};

/** The only files that lie in no layer, and the package's entries, which are all that the command may import. */
const ROOT_FILE = /^(js\/src\/(api|builtin|slim|index)(\.workerd)?\.ts|web-demo\/src\/main\.tsx)$/;
const ENTRY = /^js\/src\/(builtin|slim|(\w+\/)?index)\.ts$/;

/**
 * What is wrong with a use of one folder by another, if anything.
 * @param {string[]} layers
 * @param {string} folder
 * @param {string} other
 */
function faultOfUse(layers, folder, other) {
  const isBelow = other === folder || lineOf(layers, other) > lineOf(layers, folder);
  return isBelow ? undefined : `${other} is not in a layer below ${folder}`;
}

/** @type {(layers: string[], folder: string) => number} */
const lineOf = (layers, folder) => layers.findIndex((line) => line.split(" ").includes(folder));

/** @param {Map<string, string>} sources */
export function includeFaults(sources) {
  return [...sources].flatMap(([file, text]) => {
    const [, folder = ""] = file.split("/");
    if (lineOf(LAYERS.cpp, folder) < 0) return [`${file}: its folder has no layer in scripts/structure.js`];
    return Array.from(text.matchAll(/^\s*#\s*include\s*(["<])([^">]+)/gm)).flatMap(([, quote, header = ""]) => {
      const [other = ""] = path.posix.normalize(header).split("/");
      if (lineOf(LAYERS.cpp, other) < 0) return quote === "<" ? [] : [`${file}: name ${header} by its path from cpp/`];
      const fault = faultOfUse(LAYERS.cpp, folder, other);
      return fault ? [`${file}: includes ${header}, but ${fault}`] : [];
    });
  });
}

/**
 * The sources that a file imports by path. Imports of types count too, since they tie two files together for a reader
 * all the same.
 * @param {Map<string, string>} sources
 * @param {string} file
 */
const importsOf = (sources, file) =>
  ts
    .preProcessFile(sources.get(file) ?? "")
    .importedFiles.filter(({ fileName }) => fileName.startsWith("."))
    .flatMap(({ fileName }) => {
      const stem = path.posix
        .join(path.posix.dirname(file), fileName)
        .replace(/^js\/dist\//, "js/src/")
        .replace(/\.[jt]sx?$/, "");
      return [".ts", ".tsx", ".js", "/index.ts"].map((ending) => stem + ending).find((it) => sources.has(it)) ?? [];
    });

/** @param {Map<string, string>} sources */
export function importFaults(sources) {
  return /** @type {const} */ (["js/src", "web-demo/src"]).flatMap((tree) => {
    const layers = LAYERS[tree];
    /** @param {string} file */
    const folderOf = (file) => path.posix.relative(tree, file).split("/")[0] ?? "";
    const files = [...sources.keys()].filter((file) => file.startsWith(`${tree}/`) && !ROOT_FILE.test(file));
    return files.flatMap((file) => {
      const folder = folderOf(file);
      if (lineOf(layers, folder) < 0) return [`${file}: it is in no layer of scripts/structure.js`];
      return importsOf(sources, file).flatMap((target) => {
        if (target.startsWith("js/engine/") && tree === "js/src") return [];
        if (!target.startsWith(`${tree}/`)) return [`${file}: imports ${target}, and not the package by its name`];
        const other = folderOf(target);
        if (folder === "cli" && other !== folder)
          return ENTRY.test(target) ? [] : [`${file}: imports ${target}, which is no public entry`];
        const fault = faultOfUse(layers, folder, other);
        return fault ? [`${file}: imports ${target}, but ${fault}`] : [];
      });
    });
  });
}

/** @param {Map<string, string>} sources */
export function importCircles(sources) {
  /** @type {string[]} */
  const faults = [];
  const done = new Set();
  /** @type {(file: string, trail: string[]) => void} */
  const visit = (file, trail) => {
    if (trail.includes(file)) faults.push(`import circle: ${[...trail.slice(trail.indexOf(file)), file].join(" → ")}`);
    else if (!done.has(file)) {
      for (const next of new Set(importsOf(sources, file))) visit(next, [...trail, file]);
      done.add(file);
    }
  };
  for (const file of sources.keys()) visit(file, []);
  return faults;
}
