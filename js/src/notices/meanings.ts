// What each notice means, for the library, the command and the page alike.
import type { NoticeCause, NoticeCode, NoticeFix, Verdict } from "../base/types.js";

const LOSSES: readonly NoticeCode[] = ["unknown", "dropped", "replaced", "out-of-range", "refused"];

/** Whether the ids do not say what stands in the range of a notice with this code. */
export const isLoss = (code: NoticeCode): boolean => LOSSES.includes(code);

const CLEAN = { clean: true } as const;

/** Each cause's verdict, and the options that can settle it. */
export const MEANINGS: Readonly<Record<NoticeCause, readonly [Verdict, NoticeFix?]>> = {
  // What the input is: the model has no token for it, or no room.
  "not-in-vocabulary": ["accept"],
  "read-as-padding": ["accept"],
  substitution: ["accept"],
  "lower-cased": ["accept"],
  "not-sequence": ["accept"],
  "short-tail": ["accept"],
  "invalid-unicode": ["accept"],
  "special-token": ["accept"],
  "missing-value": ["accept"],
  outlier: ["accept"],
  length: ["accept", { truncation: true }],
  model: ["accept"],

  // How it is written, with one meaning.
  "letter-case": ["fix", CLEAN],
  "t-or-u": ["fix", CLEAN],
  "white-space": ["fix", CLEAN],
  stop: ["fix", CLEAN],
  spelling: ["fix", CLEAN],

  // How it is written, with the meaning in doubt.
  digit: ["refuse", CLEAN],
  "above-bins": ["refuse", { unit: "tpm" }],
  "below-bins": ["refuse"],
  "not-tpm": ["refuse"],
  "value-count": ["refuse"],
  "already-kmers": ["refuse"],
  "needs-spaces": ["refuse"],
  "fasta-title": ["refuse"],
  "three-letter-codes": ["refuse"],
  "mask-as-text": ["refuse"],
  "mask-cut": ["refuse"],
  "mask-uncovered": ["refuse"],
};

/** Input with one meaning is refused too if its fix is of no use, as when the model gives no ids even then. */
export function verdictOf(code: NoticeCode, cause: NoticeCause, fix: NoticeFix | undefined): Verdict {
  const [verdict] = MEANINGS[cause];
  if (verdict === "fix") return fix ? verdict : "refuse";
  return code === "refused" ? "refuse" : verdict;
}
