// What the user types about the hub, and what they are told when it fails.
import { type Choice, hub, HUB_ID } from "./tokenizers.js";
import { explain, type Failure, inSentence, mentionedOptions } from "../base/failure.js";

export const DEFAULT_HUB = "https://huggingface.co";

/** An address without a scheme would be taken for a path on this site. Undefined if it is no address. */
export function hubUrlFrom(typed: string): string | undefined {
  const text = typed.trim();
  if (text === "") return DEFAULT_HUB;
  const scheme = /^(?:localhost|127\.0\.0\.1)(?:[:/]|$)/.test(text) ? "http://" : "https://";
  const address = text.includes("://") ? text : scheme + text;
  if (/\s/.test(address) || !/^https?:\/\/[^/]/i.test(address) || !URL.canParse(address)) return undefined;
  const { origin, pathname } = new URL(address);
  return origin + pathname.replace(/\/+$/, "");
}

/** Takes a hub id, or the address of a model's page on the hub or on the mirror. */
export function hubChoiceFrom(typed: string, hubUrl: string): Choice | undefined {
  const withoutScheme = (address: string): string => address.replace(/^https?:\/\/(?:www\.)?/i, "");
  const path = withoutScheme(typed.trim());
  const host = [DEFAULT_HUB, "hf.co", hubUrl].map(withoutScheme).find((each) => path.startsWith(`${each}/`));
  const id = host ? /^[^/]+\/[^/?#]+/.exec(path.slice(host.length + 1))?.[0] : typed.trim();
  return id !== undefined && HUB_ID.test(id) ? hub(id) : undefined;
}

export function explainDownload(failure: Failure, hubUrl: string): string {
  const isMirror = hubUrl !== DEFAULT_HUB;
  const where = "under “Add a tokenizer”";
  // A missing repository's message starts with its id, which must keep its case.
  const inWords = (parts: Failure): string => (failure.code === "network" ? inSentence(parts) : `${explain(parts)}.`);
  const otherWay = "get the model's tokenizer files another way and drop them on this page";
  if (failure.reason === "unreachable")
    return isMirror
      ? `The mirror ${hubUrl} is out of reach, or does not let this page read from it. Check its address ${where}, or ${otherWay}.`
      : `The hub is out of reach. Check your connection, or ${otherWay}.`;
  const checkMirror = isMirror ? ` It was asked of the mirror ${hubUrl}, whose address is ${where}.` : "";
  if (!mentionedOptions(failure).includes("token")) return inWords(failure) + checkMirror;
  const first = failure.reason === "gated" ? "Accept its terms on the hub, and" : "Check its name, or";
  return `${inWords({ ...failure, advice: [] })} ${first} give an access token ${where}.${checkMirror}`;
}
