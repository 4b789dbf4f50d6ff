// The names that one chromosome goes by: UCSC's "chr1" and "chrM", Ensembl's "1" and "MT", and RefSeq's for human.

const HUMAN_ACCESSION = /^NC_0(?:000(0[1-9]|1\d|2[0-4])|12920)(?:\.(\d+))?$/;

/** hg19's chrM is an older sequence than the one that all others call MT, and its positions differ. */
export const HG19_CHRM_LENGTH = 16_571;

/** The same for every name of a chromosome. */
export function chromosomeOf(name: string): string {
  const match = HUMAN_ACCESSION.exec(name);
  if (!match) return name.replace(/^chr/i, "").replace(/^M$/, "MT");
  const number = Number(match[1] ?? 25);
  return ["X", "Y", "MT"][number - 23] ?? String(number);
}

/** Whether the name is of the revised mitochondrial sequence, where "M" may be either. */
export const saysMt = (name: string): boolean => chromosomeOf(name) === "MT" && !name.endsWith("M");

/** Those of a chromosome's `names` that `name` may mean. */
export function namesMeant(name: string, names: readonly string[]): string[] {
  const versionOf = (text: string): string | undefined => HUMAN_ACCESSION.exec(text)?.[2];
  // Another version of an accession is another assembly's.
  const possible = names.filter((other) => !versionOf(name) || !versionOf(other));
  const alike = possible.filter((other) => saysMt(other) === saysMt(name));
  return alike.length > 0 ? alike : possible;
}
