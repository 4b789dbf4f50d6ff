import type { Notice, Tokenizer } from "scitok";
import { capitalized } from "../wording.js";
import type { Trouble } from "./types.js";

const MESSAGES_KEPT = 1000;
const OVERVIEW_PARTS = 400;

type Remark = Omit<Notice, "code"> & Pick<Trouble, "code">;

function fixFor({ code, message }: Remark): Trouble["fix"] {
  if (code === "spacing" || message.endsWith("clean: true")) return "clean";
  return message.endsWith('unit: "tpm"') ? "isTpm" : undefined;
}

/** The library's messages end in advice to a programmer. The page has a button for that. */
function inPlainWords({ code, message }: Remark): string {
  const plain = message.replace(/[;.] (?:[a-z ]+, )?pass (?:clean|unit|truncation|the mask)[^;]{0,50}$/i, "");
  const short = code === "out-of-range" ? plain.replace(/\d+\.\d{8,}/g, (digits) => Number(digits).toFixed(4)) : plain;
  return `${capitalized(short)}.`;
}

function summarize(notices: [Remark, ...Remark[]], length: number): Trouble {
  const spans = new Uint32Array(2 * notices.length);
  const overview = new Uint8Array(OVERVIEW_PARTS);
  const scale = OVERVIEW_PARTS / length;
  notices.forEach(({ start, end }, index) => {
    spans[2 * index] = start;
    spans[2 * index + 1] = end;
    const first = Math.min(Math.floor(start * scale), OVERVIEW_PARTS - 1);
    overview.fill(1, first, Math.max(first + 1, Math.ceil(end * scale)));
  });
  const messages = notices.slice(0, MESSAGES_KEPT).map(inPlainWords);
  return { code: notices[0].code, fix: fixFor(notices[0]), spans, messages, overview };
}

export function groupNotices(notices: Remark[], length: number): Trouble[] {
  const groups = new Map<string, [Remark, ...Remark[]]>();
  for (const notice of notices) {
    const key = notice.code + (fixFor(notice) ?? "");
    const group = groups.get(key);
    if (group) group.push(notice);
    else groups.set(key, [notice]);
  }
  return Array.from(groups.values(), (group) => summarize(group, length));
}

/** A k-mer model starts afresh after white space. Nothing is lost, so there is no notice, but the ids change. */
export function spacingRemark(tokenizer: Tokenizer, text: string): Remark | undefined {
  const start = text.search(/(?<=\S)\s+\S/);
  if (start < 0) return undefined;
  const given = tokenizer.encode(text);
  const cleaned = tokenizer.encode(text, { clean: true });
  if (given.length === cleaned.length && given.every((id, index) => id === cleaned[index])) return undefined;
  const message = "white space ends a token here, so the ids differ from those of the unbroken sequence";
  return { code: "spacing", start, end: start + 1, message };
}
