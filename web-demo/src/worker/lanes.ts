import { ScitokError, type Tokenizer } from "scitok";
import { isSequence, tabFor } from "../catalog/tabs.js";
import type { Choice } from "../catalog/tokenizers.js";
import { countOf, spanAt, type Spans } from "../spans.js";
import { messageOf } from "../wording.js";
import { tokenizerFor } from "./models.js";
import { groupNotices, spacingRemark } from "./troubles.js";
import type { Failure, Input, Lane, Settings } from "./types.js";

function vocabularyOf(tokenizer: Tokenizer, ids: Int32Array): Map<number, string> {
  const vocabulary = new Map<number, string>();
  // On a genome, a table of flags is several times faster than asking the map.
  const seen = new Uint8Array(2 ** 18);
  for (let index = 0; index < ids.length; index++) {
    const id = ids[index] ?? 0;
    if (seen[id]) continue;
    seen[id] = 1;
    vocabulary.set(id, tokenizer.idToToken(id) ?? "");
  }
  return vocabulary;
}

/** Closing tokens are shown after all of the input, even if its last characters were dropped. */
function moveClosingTokens(offsets: Spans, length: number): void {
  let first = countOf(offsets);
  while (first > 1 && spanAt(offsets, first - 1).start === spanAt(offsets, first - 1).end) first--;
  offsets.fill(length, 2 * first);
}

function readWith(tokenizer: Tokenizer, input: Input, settings: Settings): Omit<Lane, "slot" | "choice"> {
  const { kind, maxLength, specialIds, binEdges } = tokenizer;
  const isText = typeof input === "string";
  if (isText === (kind === "expression"))
    throw new Error(`this tokenizer reads ${isText ? "expression values, not text" : "text, not expression values"}`);

  const canClean = isSequence(tabFor(kind));
  const options: Lane["options"] = {
    ...(canClean && settings.clean && { clean: true }),
    ...(!isText && settings.isTpm && { unit: "tpm" }),
  };
  const { ids, offsets, notices } = tokenizer.inspect(input, options);
  moveClosingTokens(offsets, input.length);
  const troubles = groupNotices(notices, input.length);
  if (isText && canClean && !settings.clean && !troubles.some(({ fix }) => fix)) {
    const remark = spacingRemark(tokenizer, input);
    if (remark) troubles.push(...groupNotices([remark], input.length));
  }
  const vocabulary = vocabularyOf(tokenizer, ids);
  const specials = new Set(Object.values(specialIds));
  return {
    kind,
    maxLength,
    specials,
    unknownId: specialIds.unk,
    binEdges,
    options,
    ids,
    offsets,
    vocabulary,
    troubles,
  };
}

/** A tokenizer that has yet to be downloaded gives neither a lane nor a failure. */
export async function tokenize(
  input: Input,
  choices: Choice[],
  settings: Settings,
): Promise<{ lanes: Lane[]; failures: Failure[] }> {
  const lanes: Lane[] = [];
  const failures: Failure[] = [];
  for (const [slot, choice] of choices.entries()) {
    try {
      const tokenizer = await tokenizerFor(choice);
      if (tokenizer) lanes.push({ slot, choice, ...readWith(tokenizer, input, settings) });
    } catch (error) {
      const offset = error instanceof ScitokError ? error.offset : undefined;
      failures.push({ slot, choice, message: messageOf(error).replace(/ \(offset \d+\)$/, ""), offset });
    }
  }
  return { lanes, failures };
}
