// What each notice means, for the library, the command and the page alike.
import type { Kind, NoticeCause, NoticeCode, NoticeFix, Verdict } from "../base/types.js";

const LOSSES: readonly NoticeCode[] = ["unknown", "dropped", "replaced", "out-of-range", "refused"];

/** Whether the ids do not say what stands in the range of a notice with this code. */
export const isLoss = (code: NoticeCode): boolean => LOSSES.includes(code);

export const canClean = (kind: Kind): boolean => kind === "dna" || kind === "rna" || kind === "protein";

export const CLEAN = { clean: true } as const;

/** Each cause's verdict, and the options that can settle it. */
const MEANINGS: Readonly<Record<NoticeCause, readonly [Verdict, NoticeFix?]>> = {
  // What the input is: the model has no token for it, or no room.
  "not-in-vocabulary": ["accept"],
  "read-as-padding": ["accept"],
  substitution: ["accept"],
  "not-sequence": ["accept", CLEAN],
  "short-tail": ["accept"],
  "invalid-unicode": ["accept"],
  "special-token": ["accept"],
  "missing-value": ["accept"],
  outlier: ["accept"],
  length: ["accept", { truncation: true }],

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
  "other-kind": ["refuse"],
  "already-kmers": ["refuse"],
  "needs-spaces": ["refuse"],
  "lower-cased": ["refuse"],
  "fasta-title": ["refuse"],
  "three-letter-codes": ["refuse"],
  "mask-as-text": ["refuse"],
  "mask-cut": ["refuse"],
  "mask-uncovered": ["refuse"],
};

export const fixFor = (cause: NoticeCause): NoticeFix | undefined => MEANINGS[cause][1];

/** `fix` is the cause's, if it helps this input. */
export function verdictOf(code: NoticeCode, cause: NoticeCause, fix: NoticeFix | undefined): Verdict {
  const [verdict] = MEANINGS[cause];
  if (verdict === "refuse") return verdict;
  if (code === "mended") return "accept";
  if (fix?.clean) return "fix";
  // Nothing mends how it is written, or there are no ids to hand over.
  return verdict === "fix" || code === "refused" ? "refuse" : "accept";
}
