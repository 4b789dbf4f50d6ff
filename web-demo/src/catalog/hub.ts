// What the user types about the hub, and what they are told when it fails.
import { type Failure, inSentence } from "../base/failure.js";
import { type Choice, hub, HUB_ID } from "./tokenizers.js";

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

/** The library's cause, with advice in terms of the page. */
export function explainDownload(failure: Failure, hubUrl: string): string {
  const where = "under “Add a tokenizer”";
  const mirror = hubUrl === DEFAULT_HUB ? "" : ` It was asked of the mirror ${hubUrl}, whose address is ${where}.`;
  if (failure.reason === "unreachable" && !failure.transfer?.interruption)
    return `The ${mirror ? `mirror ${hubUrl}` : "hub"} is out of reach, or does not let this page read from it. Check ${mirror ? `its address ${where}` : "your connection"}, or get the model's tokenizer files another way and drop them on this page.`;
  const advice = {
    gated: `Accept its terms on the hub, and give an access token ${where}.`,
    "no-repository": `Check its name, or give an access token ${where}.${mirror}`,
    "invalid-token": `Correct or remove the access token ${where}.`,
  }[failure.reason as string];
  return advice ? `${inSentence({ ...failure, advice: [] })} ${advice}` : inSentence(failure);
}
