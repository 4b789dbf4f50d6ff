// Matches a file's genes with a model's.
import { quoted } from "../../base/wording.js";
import { listed, type Place, reject } from "../faults.js";

const ENSEMBL = /^(ENS[A-Z]*[GT]R?\d{6,})(?:\.\d+(?:_\d+)?)?(_PAR_Y)?$/i;
/** Among other names, as in "ENSG00000000003.15_TSPAN6". */
const ENSEMBL_WITHIN = /ENS[A-Z]*[GT]R?\d{6,}(?:\.\d+)?(?:_PAR_Y)?/gi;

export const hasEnsemblId = (name: string): boolean => name.search(ENSEMBL_WITHIN) >= 0;

export const transcriptIn = (name: string): string => /ENS[A-Z]*T\d{6,}/i.exec(name)?.[0] ?? "";

/** An Ensembl id without its version, or any other name as it is. */
function keyOf(name: string): string {
  const found = ENSEMBL.exec(name);
  return found ? `${found[1] ?? ""}${found[2] ?? ""}`.toUpperCase() : name;
}

/** The Ensembl id in a name, without its version, or else the name. */
export const plainId = (name: string): string => keyOf(name.match(ENSEMBL_WITHIN)?.[0] ?? name);

/** The names that one joins: "ID_SYMBOL" of RSEM, "SYMBOL|7105" of TCGA, "SYMBOL (7105)" of DepMap, or "gene:ID". */
function namesWithin(name: string): string[] {
  const others = name.replace(ENSEMBL_WITHIN, "|").split(/[|()]|^gene[:-]/);
  return [...(name.match(ENSEMBL_WITHIN) ?? []), ...others.map((part) => part.replace(/^[\s_:]|[\s_:]$/g, ""))];
}

const DATE =
  /^(?:0?(?<day>\d\d?)[-. ](?<month>[a-z]{3})(?:-\d+)?|(?<first>[a-z]{3})[- ]0?(?<last>\d\d?)|20\d\d-(?<number>\d\d)-0?(?<end>\d\d?)(?: 00:00:00)?)$/i;

/** A date that does not show which number is the month, or its number among the days. */
const OPAQUE_DATE = /^(\d\d?[/.]\d\d?[/.]\d{2,4}|[34]\d{4})$/;

/** The genes whose symbols a spreadsheet turns into this date. Each has its old symbol and its new one. */
function genesOfDate(name: string): string[][] {
  const { day, month, first, last, number, end } = DATE.exec(name)?.groups ?? {};
  const n = day ?? last ?? end ?? "";
  switch ((month ?? first ?? number)?.toLowerCase()) {
    case "sep":
    case "09":
      return [n === "15" ? ["SEP15", "SELENOF"] : [`SEPT${n}`, `SEPTIN${n}`]];
    case "mar":
    case "03":
      return [[`MARCH${n}`, `MARCHF${n}`], ...(Number(n) <= 2 ? [[`MARC${n}`, `MTARC${n}`]] : [])];
    case "dec":
    case "12":
      return n === "1" ? [["DEC1", "DELEC1"]] : [];
    default:
      return [];
  }
}

/** How well a name in the file stands for a gene. GENCODE repeats some genes of chromosome X, empty, as "_PAR_Y". */
const Match = { parY: 0, loose: 1, exact: 2 } as const;

interface Found {
  gene: number;
  match: number;
}

/** A model's genes, which are numbered in its order. */
export class GeneList {
  readonly names: readonly string[];
  readonly hasEnsemblIds: boolean;
  /** For each name, the number of its gene: that of the first, if the list has it twice. */
  readonly numbers: readonly number[];
  readonly #byKey = new Map<string, number>();
  /** Undefined where two genes differ only in case, as some of the fruit fly's do. */
  readonly #byUpperCase = new Map<string, number | undefined>();

  constructor(names: readonly string[]) {
    this.names = [...names];
    this.hasEnsemblIds = names.some(hasEnsemblId);
    this.numbers = names.map(keyOf).map((key, gene) => {
      if (this.#byKey.has(key)) return this.#byKey.get(key) ?? gene;
      this.#byKey.set(key, gene);
      this.#byUpperCase.set(key.toUpperCase(), this.#byUpperCase.has(key.toUpperCase()) ? undefined : gene);
      return gene;
    });
  }

  #findWhole(name: string): Found | undefined {
    const key = keyOf(name);
    const exact = this.#byKey.get(key);
    if (exact !== undefined) return { gene: exact, match: Match.exact };
    const gene = this.#byUpperCase.get(key.toUpperCase().replace(/_PAR_Y$/, ""));
    return gene === undefined ? undefined : { gene, match: key.endsWith("_PAR_Y") ? Match.parY : Match.loose };
  }

  find(name: string): Found | undefined {
    const whole = this.#findWhole(name);
    if (whole || name.length > 400 || !/[|(_: -]|\.[a-z]{3}$/i.test(name)) return whole;
    for (const other of [...namesWithin(name), ...genesOfDate(name).flat()]) {
      const found = other === "" ? undefined : this.#findWhole(other);
      if (found) return found;
    }
    return undefined;
  }

  has(name: string): boolean {
    return this.find(name) !== undefined;
  }
}

/** A later entry of a gene. It is a part of the gene if it has an id of its own, as a transcript or a locus does. */
export interface Repeat {
  entry: number;
  isPart: boolean;
}

/** Where each gene's values are among a file's entries: its rows or columns that are wanted, numbered from 0. */
export interface GeneOrder {
  genes: readonly string[];
  /** For each of `genes`, its first entry, or -1. */
  entries: Int32Array;
  /** By position in `genes`. */
  repeats: Map<number, Repeat[]>;
  missing: readonly string[];
  repeated: readonly string[];
}

export interface GeneCollector {
  /** Whether the entry is wanted. `part` is what tells the entries of one gene apart, if anything does. */
  add(place: Place, name: string, part: string): boolean;
  order(): GeneOrder;
}

function allGenes(): GeneCollector {
  const genes: string[] = [];
  return {
    add: (_, name) => genes.push(name) > 0,
    order: () => ({ genes, entries: Int32Array.from(genes.keys()), repeats: new Map(), missing: [], repeated: [] }),
  };
}

function listedGenes(list: GeneList, verbatim: boolean): GeneCollector {
  const { names, numbers } = list;
  const entries = new Int32Array(names.length).fill(-1);
  const matches = new Uint8Array(names.length);
  const counts = new Uint32Array(names.length);
  const firstParts = new Map<number, string>();
  const repeats = new Map<number, Repeat[]>();
  let held = 0;
  let date: [Place, string] | undefined;

  function rejectDate(place: Place, name: string, symbols: string[]): never {
    const problem = `${quoted(name)} is a date that a spreadsheet made of one of ${listed(symbols)}`;
    reject(place, problem, { advice: "type its symbol again" });
  }

  function add(place: Place, name: string, part: string): boolean {
    const found = list.find(name);
    if (!found) {
      if (OPAQUE_DATE.test(name)) date ??= [place, name];
      return false;
    }
    const { gene, match } = found;
    const candidates = name.length < 20 && names[gene] !== name ? genesOfDate(name) : [];
    if (candidates.length > 1) {
      if (verbatim) return false;
      rejectDate(
        place,
        name,
        candidates.map(([symbol = ""]) => symbol),
      );
    }
    counts[gene] = (counts[gene] ?? 0) + 1;
    if (match === Match.parY || match < (matches[gene] ?? 0)) return false;
    if (match === matches[gene]) {
      if (!repeats.has(gene)) repeats.set(gene, []);
      repeats.get(gene)?.push({ entry: held++, isPart: part !== (firstParts.get(gene) ?? "") });
      return true;
    }
    entries[gene] = held++;
    matches[gene] = match;
    repeats.delete(gene);
    if (part) firstParts.set(gene, part);
    return true;
  }

  const where = (test: (gene: number) => boolean): string[] => names.filter((_, i) => test(numbers[i] ?? 0));
  function order(): GeneOrder {
    const missing = where((gene) => entries[gene] === -1);
    const lostToDates = missing.filter((name) => /^(SEPT(IN)?|MARC(HF?)?|MTARC)\d/i.test(name));
    if (date && lostToDates.length > 0 && !verbatim) rejectDate(...date, lostToDates);
    return {
      genes: names,
      entries: Int32Array.from(numbers, (gene) => entries[gene] ?? -1),
      repeats: new Map(
        numbers.flatMap((gene, i) => (repeats.has(gene) ? [[i, repeats.get(gene) ?? []] as const] : [])),
      ),
      missing,
      repeated: where((gene) => (counts[gene] ?? 0) > 1),
    };
  }
  return { add, order };
}

/** Without a list, every entry is a gene of its own. */
export const collectGenes = (list: GeneList | undefined, verbatim = false): GeneCollector =>
  list ? listedGenes(list, verbatim) : allGenes();
