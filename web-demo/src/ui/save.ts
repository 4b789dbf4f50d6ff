export const fileNameFor = (...parts: string[]): string =>
  parts
    .filter(Boolean)
    .join("-")
    .replace(/[^\w.-]+/g, "_")
    .replace(/^\./, "_")
    .slice(0, 100);

/** A file's name without its extensions. */
export const stemOf = (name: string): string => name.replace(/(?:\.\w+)?(?:\.b?gz)?$/, "");

/** Hands a file to the browser's downloads. */
export function saveFile(blob: Blob, extension: string, ...nameParts: string[]): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: `${fileNameFor(...nameParts)}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
