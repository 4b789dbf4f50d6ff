/** Hands a file to the browser's downloads. */
export function saveFile(blob: Blob, extension: string, ...nameParts: string[]): void {
  const href = URL.createObjectURL(blob);
  const name = nameParts
    .filter(Boolean)
    .join("-")
    .replace(/[^\w.-]+/g, "_")
    .slice(0, 100);
  Object.assign(document.createElement("a"), { href, download: `${name}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
