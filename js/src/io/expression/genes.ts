// Matches a file's genes with a model's.

const ENSEMBL = /^(ENS[A-Z]*[GT]R?\d{6,})(?:\.\d+(?:_\d+)?)?(_PAR_Y)?$/i;

export const isEnsembl = (name: string): boolean => ENSEMBL.test(name);

/** An Ensembl id without its version, or any other name as it is. */
function keyOf(name: string): string {
  const [, id, twin = ""] = ENSEMBL.exec(name) ?? [];
  return id === undefined ? name : (id + twin).toUpperCase();
}

/** How well a name in the file stands for a gene. Of equals, the first wins. */
const Fit = { twin: 0, otherCase: 1, exact: 2 } as const;

interface Gene {
  /** The best of the file's entries so far, or -1. */
  entry: number;
  fit: number;
  count: number;
}

/** For each gene, the file's entry that holds its value, or -1. */
export interface GeneOrder {
  entries: Int32Array;
  genes: readonly string[];
  missing: readonly string[];
  repeated: readonly string[];
}

export interface GeneCollector {
  /** Whether the entry may be needed. Those that may are numbered from 0. */
  add(name: string): boolean;
  order(): GeneOrder;
}

export function allGenes(): GeneCollector {
  const genes: string[] = [];
  return {
    add: (name) => genes.push(name) > 0,
    order: () => ({ entries: Int32Array.from(genes.keys()), genes, missing: [], repeated: [] }),
  };
}

export class GeneList implements GeneCollector {
  readonly hasEnsemblIds: boolean;
  readonly #names: readonly string[];
  readonly #byKey = new Map<string, Gene>();
  /** Null where two genes differ only in case, as some of the fruit fly's do. */
  readonly #byUpperCase = new Map<string, Gene | null>();
  #entries = 0;

  constructor(names: readonly string[]) {
    this.#names = [...names];
    this.hasEnsemblIds = names.some(isEnsembl);
    for (const key of new Set(names.map(keyOf))) {
      const gene = { entry: -1, fit: Fit.twin, count: 0 };
      this.#byKey.set(key, gene);
      this.#byUpperCase.set(key.toUpperCase(), this.#byUpperCase.has(key.toUpperCase()) ? null : gene);
    }
  }

  #find(name: string): [Gene, fit: number] | undefined {
    const key = keyOf(name);
    const exact = this.#byKey.get(key);
    if (exact) return [exact, Fit.exact];
    const isTwin = key.endsWith("_PAR_Y");
    const gene = this.#byUpperCase.get(key.toUpperCase().replace(/_PAR_Y$/, ""));
    return gene ? [gene, isTwin ? Fit.twin : Fit.otherCase] : undefined;
  }

  has(name: string): boolean {
    return this.#find(name) !== undefined;
  }

  add(name: string): boolean {
    const [gene, fit = Fit.twin] = this.#find(name) ?? [];
    if (!gene) return false;
    gene.count++;
    if (fit <= gene.fit) return false;
    gene.fit = fit;
    gene.entry = this.#entries++;
    return true;
  }

  order(): GeneOrder {
    const genes = this.#names;
    const found = genes.map((name) => this.#byKey.get(keyOf(name)) as Gene);
    return {
      entries: Int32Array.from(found, ({ entry }) => entry),
      genes,
      missing: genes.filter((_, i) => found[i]?.entry === -1),
      repeated: genes.filter((_, i) => (found[i]?.count ?? 0) > 1),
    };
  }
}
