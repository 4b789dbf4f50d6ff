// Holds the shape of the code: the layers of the core, and no circle of imports. Each check takes sources by their
// paths from the project's root, and gives a line for each fault.
import path from "node:path";
import ts from "typescript";

/** A folder of cpp/ includes only itself and folders on lower lines. docs/architecture.md says what each is for. */
const LAYERS = [
  ["bindings"],
  ["presets", "loaders", "train", "cells"],
  ["formats"],
  ["spec"],
  ["pipeline", "records"],
  ["normalizers", "splitters", "models", "decoders"],
  ["kernels", "patterns"],
  ["text"],
  ["core"],
];

/** @param {string} folder */
const lineOf = (folder) => LAYERS.findIndex((line) => line.includes(folder));

/** @param {Map<string, string>} sources */
export function layerFaults(sources) {
  return [...sources].flatMap(([file, text]) => {
    const [, folder = ""] = file.split("/");
    if (lineOf(folder) < 0) return [`${file}: its folder has no layer in scripts/structure.js`];
    return Array.from(text.matchAll(/^\s*#\s*include\s*(["<])([^">]+)/gm)).flatMap(([, quote, header = ""]) => {
      const [other = ""] = path.posix.normalize(header).split("/");
      if (lineOf(other) < 0) return quote === "<" ? [] : [`${file}: name ${header} by its path from cpp/`];
      if (other === folder || lineOf(other) > lineOf(folder)) return [];
      return [`${file}: includes ${header}, but ${other} is not in a layer below ${folder}`];
    });
  });
}

/**
 * Imports of types count too, since they tie two files together for a reader all the same.
 * @param {Map<string, string>} sources
 */
export function importCircles(sources) {
  /** @param {string} file */
  const importsOf = (file) =>
    ts
      .preProcessFile(sources.get(file) ?? "")
      .importedFiles.filter(({ fileName }) => fileName.startsWith("."))
      .flatMap(({ fileName }) => {
        const stem = path.posix.join(path.posix.dirname(file), fileName).replace(/\.[jt]sx?$/, "");
        return [".ts", ".tsx", ".js", "/index.ts"].map((ending) => stem + ending).find((it) => sources.has(it)) ?? [];
      });

  /** @type {string[]} */
  const faults = [];
  const done = new Set();
  /** @type {(file: string, trail: string[]) => void} */
  const visit = (file, trail) => {
    if (trail.includes(file)) faults.push(`import circle: ${[...trail.slice(trail.indexOf(file)), file].join(" → ")}`);
    else if (!done.has(file)) {
      for (const next of new Set(importsOf(file))) visit(next, [...trail, file]);
      done.add(file);
    }
  };
  for (const file of sources.keys()) visit(file, []);
  return faults;
}
