import { invalidArgument } from "../base/checks.js";
import { type OptionMention, phrase } from "../base/phrase.js";
import { quoted } from "../base/wording.js";

const scope = globalThis as { document?: { baseURI: string }; location?: { href: string } };

/** True in a page or a Web Worker. */
export const inBrowser = (): boolean => scope.location !== undefined;

/** Without a signed query. */
export const printable = (url: URL): string => `${url.protocol}//${url.host}${url.pathname}`;

/** Resolves a URL against the page or worker, if there is one. */
export function absoluteUrl(text: string, what: string | OptionMention): URL {
  let url: URL;
  try {
    url = new URL(text, scope.document?.baseURI ?? scope.location?.href);
  } catch {
    invalidArgument(phrase`${what}, ${quoted(text, 80)}, is not a valid URL`);
  }
  // `fetch` refuses it too, but with the password in its message.
  if (url.username || url.password)
    invalidArgument(phrase`${what}, ${printable(url)}, must not hold a user or password`);
  return url;
}

/** A URL that files can lie below. Browser extensions and app shells serve theirs under schemes of their own. */
export function folderUrl(text: string, what: string | OptionMention): URL {
  const url = absoluteUrl(text, what);
  if (!(inBrowser() ? url.pathname.startsWith("/") : /^https?:$/.test(url.protocol)))
    invalidArgument(phrase`${what} must be an http or https URL, not one that starts with ${quoted(url.protocol)}`);
  url.hash = "";
  return url;
}

/** The URL with more names on its path, and the same query. */
export function below(folder: URL, ...names: string[]): URL {
  const url = new URL(folder);
  url.pathname = [url.pathname.replace(/\/$/, ""), ...names.map(encodeURIComponent)].join("/");
  return url;
}
