import type { Tab } from "../tabs.js";
import { DNA } from "./dna.js";
import type { Examples } from "./example.js";
import { EXPRESSION } from "./expression.js";
import { MOLECULES } from "./molecules.js";
import { PROTEINS } from "./proteins.js";
import { TEXTS } from "./texts.js";

export const EXAMPLES: Record<Tab, Examples> = {
  dna: DNA,
  protein: PROTEINS,
  molecule: MOLECULES,
  text: TEXTS,
  expression: EXPRESSION,
};
