// A preset as data. cpp/presets/rule.cpp reads a rule into a Spec.
import type { Check } from "../base/checks.js";
import type { LoadOptions } from "../loading/types.js";
import type { Kind, SpecialIds } from "../base/types.js";

export type Stage =
  | { type: "Uppercase" | "Lowercase" }
  /** Reads each ASCII letter as the substitute in its place. With `isLossy`, that gets a notice. */
  | { type: "Substitute"; letters: string; substitutes: string; isLossy?: boolean }
  /** Puts the separator between all characters, or between those inside `tags`: opening, closing, opening... */
  | { type: "Intersperse"; separator: string; tags?: string[] }
  /** Cuts at atoms, bonds and ring labels, and drops all else. `arrow` joins `>>`; `extended` adds `%(123)` and `|`. */
  | { type: "Smiles"; dialect?: "arrow" | "extended"; keepsRest?: boolean };

export type Model =
  /** A token for each character. `python-space` also has the four ASCII separators. */
  | { type: "Characters"; skips?: "space" | "python-space" | "space-and-control" }
  /** A token for each byte. One that has no token is read as `unknown`, with a notice. */
  | { type: "Bytes"; refuses?: string }
  /** A token for the `k` characters at each `step`, which is `k` by default. */
  | { type: "Kmers"; k: number; step?: number | undefined; tail: "dropped" | "unknown" | "refused" }
  /** A k-mer where one fits, and else one character. */
  | { type: "KmerOrSingle"; k: number }
  /** Up to `k` capital letters, or any other character. */
  | { type: "LetterRuns"; k: number }
  /** The longest token at each place, as EsmTokenizer finds it; or one token for each piece that the splitters cut. */
  | { type: "LongestMatch" | "WordLevel" };

/** A rule starts from `tokens`, or else from the model's files. What it leaves out stays as they have it. */
export interface Rule {
  /** The vocabulary, in the order of its ids. `null` is an id that has no token. */
  tokens?: (string | null)[];
  /** A file with a token on each line. */
  vocabularyFile?: string;
  /** The class whose loader reads the files and the load options. By default the files name it. */
  pythonClass?: string;
  /** Load options for that class, where the caller gives none. */
  defaults?: LoadOptions;

  roles?: Partial<Record<keyof SpecialIds, string | undefined>>;
  /** Text that is found in the input before all else, with its token. By default, the tokens that have a role. */
  inline?: Record<string, string>;
  /** What stands for text that has no token. By default the role `unk`; `null` makes such text an error. */
  unknown?: string | null;

  /** In this order: before the inline tokens are found, after that, and just before the model. */
  preparation?: Stage[];
  normalizers?: Stage[];
  splitters?: Stage[];
  model?: Model;
  /** NatureLM's tags, with these tokens added. The stages above then read molecules, and prose is read as bytes. */
  tags?: { tokens: string[] };

  opening?: readonly string[];
  closing?: readonly string[];
  /** A pair is the framed first sequence, `between`, the second and `closing`. These last three have the `type`. */
  pair?: { between?: string[]; type: 0 | 1 };
  /** Each stretch between inline tokens gets the opening token. */
  clsPerSegment?: boolean;

  /** In tokens. */
  maxLength?: number;
  /** How many values the model takes. */
  valueCount?: number;
  padsLeft?: boolean;
  takesTokenTypes?: boolean;
}

/** What a preset can tell of a folder that was loaded without it. */
export interface LoadedFolder {
  kind: Kind;
  needsSpaces: boolean;
  has(...tokens: string[]): boolean;
}

export interface PresetEntry {
  title: string;
  summary: string;
  /** If absent, it is told from the vocabulary. */
  kind?: Kind;
  options?: Partial<Record<keyof LoadOptions, Check>>;
  rule: Rule | ((options: LoadOptions) => Rule);
  /** The default for `from`. */
  hubId?: string;
  /** A file of the model that no folder's loader knows, so that such a folder can point here. */
  file?: string;
  /** Whether a folder is this model's, and gives other ids than its authors' code if it is loaded alone. */
  isNeededBy?: (folder: LoadedFolder) => boolean;
}
