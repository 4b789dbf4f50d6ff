// The format's pre-tokenizers. Some do the work of several stages, and are known again by those.
import type { Pattern, Stage } from "../../presets/spec.js";
import { cannotSay, type Component, split } from "./format.js";
import { ANY, classOf, patternOf } from "./patterns.js";

/** Takes the stages that it stands for from the front of the list, if they are there. */
type Reader = (stages: Stage[]) => Component | undefined;

const splits = (stage: Stage | undefined, behaviour: string, matches: (pattern: Pattern) => boolean): boolean =>
  stage?.type === "Split" && stage.behaviour === behaviour && !stage.invert && matches(stage.pattern);

const isLiteral = (text: string) => (pattern: Pattern) => pattern.type === "Literal" && pattern.text === text;
const isClass = (name: string) => (pattern: Pattern) => pattern.type === "Character" && pattern.characters === name;

const byteLevel: Reader = (stages) => {
  const [first] = stages;
  const addsSpace = first?.type === "Prepend" && first.prefix === " " && first.when === "missing";
  const usesRegex = splits(stages[Number(addsSpace)], "Isolated", ({ type }) => type === "Gpt2");
  const before = Number(addsSpace) + Number(usesRegex);
  if (stages[before]?.type !== "ByteLevel") return undefined;
  stages.splice(0, before + 1);
  return { type: "ByteLevel", add_prefix_space: addsSpace, trim_offsets: false, use_regex: usesRegex };
};

const metaspace: Reader = (stages) => {
  const [first, second] = stages;
  if (first?.type !== "Replace" || !isLiteral(" ")(first.pattern) || [...first.content].length !== 1) return undefined;
  const replacement = first.content;
  const when = second?.type === "Prepend" && second.prefix === replacement ? second.when : undefined;
  const scheme = when === "missing" ? "always" : when === "missing-from-first-segment" ? "first" : "never";
  stages.splice(0, scheme === "never" ? 1 : 2);
  const cuts = splits(stages[0], "MergedWithNext", isLiteral(replacement));
  if (cuts) stages.shift();
  return { type: "Metaspace", replacement, prepend_scheme: scheme, split: cuts };
};

const whitespace: Reader = (stages) => {
  if (!splits(stages[0], "Removed", isClass("space"))) return undefined;
  const isBert = splits(stages[1], "Isolated", isClass("punctuation"));
  stages.splice(0, isBert ? 2 : 1);
  return { type: isBert ? "BertPreTokenizer" : "WhitespaceSplit" };
};

function single(stage: Stage): Component {
  // transformers.js counts UTF-16 units in the format's own FixedLength.
  if (stage.type === "FixedLength") return split({ Regex: `${ANY}{1,${stage.length}}` }, "Isolated");
  if (stage.type !== "Split") return cannotSay(`the stage ${stage.type} after the text has been cut`);
  const { pattern, behaviour, invert = false } = stage;
  if (pattern.type === "Word" && behaviour === "Removed" && invert) return { type: "Whitespace" };
  // transformers.js lacks this behaviour.
  if (pattern.type === "Character" && behaviour === "Contiguous" && !invert)
    return split({ Regex: `${classOf(pattern.characters)}+` }, "Isolated");
  return split(patternOf(pattern), behaviour, invert);
}

export function preTokenizersOf(splitters: readonly Stage[]): Component[] {
  const stages = [...splitters];
  const components: Component[] = [];
  while (stages.length > 0)
    components.push(byteLevel(stages) ?? metaspace(stages) ?? whitespace(stages) ?? single(stages.shift() as Stage));
  return components;
}
