// The sequences that regions and variants refer to, by name and position.
import { allocating } from "../../base/errors.js";
import { counted, quoted } from "../../base/wording.js";
import { MismatchError } from "../../tokenizer/variant-alleles.js";
import { listed, type Place, placeName, reject } from "../faults.js";
import type { Notes } from "../notes.js";
import type { RecordOptions } from "../types.js";
import type { Contig, Contigs } from "./contig.js";
import { chromosomeOf, HG19_CHRM_LENGTH, namesMeant, saysMt } from "./names.js";
import type { Ranges } from "./ranges.js";
import { contigsOf, type ReferenceFile } from "./source.js";
import { Store } from "./store.js";

export const SAME_ASSEMBLY = "check that both files are of the same assembly";

/** For a row that the reference does not fit. */
export function rejectMismatch(place: Place, problem: string, advice?: string): never {
  throw new MismatchError("invalid-input", `${placeName(place)}: ${problem}`, { advice });
}

export class Reference {
  records = 0;
  readonly #notes: Notes;
  /** Undefined for a name that several records have. */
  readonly #openers = new Map<string, Contigs[number][1] | undefined>();
  readonly #found = new Map<string, Contig>();
  #namesByChromosome: Map<string, string[]> | undefined;
  #someNames: string | undefined;

  private constructor(notes: Notes) {
    this.#notes = notes;
  }

  /** Lends the reference to `read`, and frees it however the reading ends. `notes` are of the file that asks. */
  static async *lend<Item>(
    sources: readonly ReferenceFile[],
    options: RecordOptions,
    notes: Notes,
    read: (reference: Reference) => AsyncIterable<Item>,
  ): AsyncGenerator<Item> {
    const reference = new Reference(notes);
    const store = new Store();
    const opened: Ranges[] = [store];
    try {
      for (const source of sources) reference.#add(source.file, await contigsOf(source, options, store, opened));
      yield* read(reference);
    } finally {
      for (const ranges of opened) ranges.close?.();
    }
  }

  #add(file: string, contigs: Contigs): void {
    if (contigs.length === 0) reject({ file }, "the reference has no records");
    this.records += contigs.length;
    allocating(() => {
      for (const [name, open] of contigs) this.#openers.set(name, this.#openers.has(name) ? undefined : open);
    });
  }

  /** `place` is that of the region or variant that asks. */
  async find(name: string, place: Place): Promise<Contig> {
    const known = this.#found.get(name);
    if (known) return known;
    const own = this.#openers.has(name) ? name : this.#otherName(name, place);
    const open = this.#openers.get(own) ?? reject(place, `the reference has more than one record ${quoted(own, 80)}`);
    const contig = await open();
    if (own !== name) {
      if (saysMt(name) && contig.length === HG19_CHRM_LENGTH)
        rejectMismatch(
          place,
          `the reference has no ${quoted(name)}: its ${quoted(own)} is hg19's, another sequence`,
          "use a reference with chrMT",
        );
      this.#notes.count("other-name", `first ${quoted(name, 80)} as ${quoted(own, 80)}`);
    }
    this.#found.set(name, contig);
    return contig;
  }

  #otherName(name: string, place: Place): string {
    if (!this.#namesByChromosome) {
      this.#namesByChromosome = new Map();
      for (const own of this.#openers.keys()) {
        const chromosome = chromosomeOf(own);
        this.#namesByChromosome.set(chromosome, [...(this.#namesByChromosome.get(chromosome) ?? []).slice(0, 8), own]);
      }
    }
    const names = namesMeant(name, this.#namesByChromosome.get(chromosomeOf(name)) ?? []);
    if (names.length > 1) reject(place, `${quoted(name, 80)} may be any of the reference's records ${listed(names)}`);
    if (names[0] !== undefined) return names[0];
    this.#someNames ??= listed([...this.#openers.keys()], 5);
    rejectMismatch(place, `the reference has no record ${quoted(name, 80)}; it has ${this.#someNames}`);
  }

  /** For variants that name no record. */
  only(place: Place): Promise<Contig> {
    const [name = ""] = this.#openers.keys();
    if (this.records === 1) return this.find(name, place);
    const problem = `a variant that names no record is for one sequence, but the reference has ${counted(this.records, "record")}`;
    reject(place, problem, { advice: "give a file with that one alone" });
  }
}
