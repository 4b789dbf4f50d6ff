import { checkOptions, invalidArgument, TEXT } from "../base/checks.js";
import { ScitokError } from "../base/errors.js";
import type { Kind, PlainTensor, TextInput, Tokenizer } from "../base/types.js";
import { described } from "../base/wording.js";
import { excerpt } from "../notices/text.js";
import { CoreBackedTokenizer } from "../tokenizer/tokenizer.js";
import { type Job, type RowOutput, type Run, RUN_CHECKS, runAll, type RunOptions } from "./run.js";
import { numberLetters, windowsOf } from "./windows.js";

export interface MutationScan {
  /** The standard letters, in the order of the columns. */
  alphabet: string;
  /** A row for each letter of the sequence. That of a letter which the model does not know is NaN. */
  scores: Float32Array;
}

const RESIDUES = "ACDEFGHIKLMNPQRSTVWY";
const ALPHABETS: Partial<Record<Kind, string>> = { dna: "ACGT", rna: "ACGU", protein: RESIDUES };

function unsupported(reason: string, advice?: string): never {
  throw new ScitokError("unsupported", `cannot scan mutations, as ${reason}`, { advice });
}

function alphabetOf({ kind, caseMatters }: Tokenizer, sequence: TextInput): string {
  const alphabet = ALPHABETS[kind] ?? unsupported(`this tokenizer's kind is "${kind}"`);
  if (!caseMatters || kind === "protein") return alphabet;
  // Such a model reads upper case as residues, and lower case as bases.
  const letters = excerpt(sequence, 0, sequence.length).replace(/<[^<>]*>/g, "");
  if (/[a-z]/.test(letters) && /[A-Z]/.test(letters)) unsupported("the sequence has both residues and bases");
  return /[a-z]/.test(letters) ? alphabet.toLowerCase() : RESIDUES;
}

/** The model's id for each letter of the alphabet. */
function idsOfLetters(tokenizer: Tokenizer, alphabet: string, separator: string): Int32Array {
  // Long enough for any k-mer or merge to show.
  const letters = [...alphabet.repeat(12)];
  const text = letters.join(separator);
  const { ids, tokens } = tokenizer.inspect(text, { clean: true, addSpecialTokens: false });
  if (ids.length !== letters.length || !tokens.every((token) => /^[^a-z#]?[a-z]$/i.test(token)))
    unsupported("this model does not have a token for each letter", "score variants with encodeVariant");
  return ids.slice(0, alphabet.length);
}

function logitOf({ data, start, width }: RowOutput, token: number, id: number): number {
  if (id >= width)
    invalidArgument(`run gave ${width} numbers for a token, too few for the id ${id}`, "give the model's logits");
  return data[start + width * token + id] as number;
}

/**
 * Masks each letter in turn, and scores each standard letter there: its log-probability less that of the
 * sequence's own. `run` gives the model's logits.
 */
export async function scanMutations<T = PlainTensor>(
  tokenizer: Tokenizer<TextInput>,
  run: Run<T>,
  sequence: TextInput,
  options?: RunOptions<T>,
): Promise<MutationScan> {
  const runner = CoreBackedTokenizer.runnerOf(tokenizer);
  const checked = checkOptions<RunOptions<unknown>>(options, RUN_CHECKS);
  if (!TEXT[1](sequence)) invalidArgument(`the sequence must be ${TEXT[0]}, not ${described(sequence)}`);
  const { mask = unsupported("this model has no mask token"), unk } = tokenizer.specialIds;
  const alphabet = alphabetOf(tokenizer, sequence);
  const letterIds = idsOfLetters(tokenizer, alphabet, runner.model.facts.needsSpaces ? " " : "");
  const windows = windowsOf(runner, sequence, checked);
  const { rows, count } = numberLetters(tokenizer, sequence, windows);
  const scores = new Float32Array(count * alphabet.length).fill(NaN);

  const jobFor = (ids: Int32Array, token: number, row: number): Job => ({
    ids: () => ids.map((id, index) => (index === token ? mask : id)),
    take(output) {
      // Both log-probabilities have the same sum under them, which cancels.
      const own = logitOf(output, token, ids[token] as number);
      for (const [column, id] of letterIds.entries())
        scores[row * alphabet.length + column] = logitOf(output, token, id) - own;
    },
  });
  const jobs: Job[] = [];
  for (const { ids, offsets, first, end } of windows) {
    for (let token = first; token < end; token++) {
      const letters = rows.subarray(offsets[2 * token], offsets[2 * token + 1]).filter((row) => row >= 0);
      if (letters.length === 1 && ids[token] !== unk) jobs.push(jobFor(ids, token, letters[0] as number));
    }
  }
  await runAll(runner, run, jobs, checked);
  return { alphabet, scores };
}
