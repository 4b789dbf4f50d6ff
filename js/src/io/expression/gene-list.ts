import { grouped, quoted } from "../../base/wording.js";
import { withContent } from "../bytes/content.js";
import { type ByteSource, openSource } from "../bytes/source.js";
import { reject } from "../faults.js";
import { MAX_GENES } from "../limits.js";
import { isBlankOrComment, splitLines } from "../text/lines.js";
import type { FileSource } from "../types.js";
import { hasEnsemblId } from "./genes.js";

/** What R and pandas write over a column without a name. */
const DEFAULT_HEADER = /^(x|0|V1)$/;
const HEADER_WORD =
  /^(ids?|names?|identifiers?)$|(\b|_)(gene|symbol|feature|ensembl|entrez|hgnc|hugo|probe)s?(id|name|symbol)?s?(\b|_)/i;

/** The model takes its genes by position, so a header that was read as one would shift them all. */
function isHeader(first: string, second = ""): boolean {
  // A list may have ids such as "gene-TP53".
  if (DEFAULT_HEADER.test(first) || (HEADER_WORD.test(first) && !HEADER_WORD.test(second))) return true;
  return !/\d/.test(first) && (/^\d+$/.test(second) || (hasEnsemblId(second) && /[a-z]/.test(first)));
}

export async function readGeneList(source: ByteSource): Promise<string[]> {
  const { file } = source;
  const genes: string[] = [];
  for await (const { first, texts } of withContent(source, splitLines)) {
    for (const [i, text] of texts.entries()) {
      // A spreadsheet may add empty cells.
      const name = text
        .replace(/(?<![\s,;])[\s,;]+$/, "")
        .trim()
        .replace(/^"(.*)"$/, "$1");
      if (isBlankOrComment(name)) continue;
      const place = { file, line: first + i };
      if (/[\t,;]|^>/.test(name)) reject(place, `a list of genes has one name on each line, not ${quoted(name)}`);
      if (genes.push(name) > MAX_GENES)
        reject(place, `the list is over the limit of ${grouped(MAX_GENES)} genes`, { code: "limit" });
    }
  }
  if (genes[0] !== undefined && isHeader(genes[0], genes[1])) genes.shift();
  const [last = "", before = ""] = [genes.at(-1), genes.at(-2)];
  const id = /^ENS[A-Z]*G\d+/.exec(before)?.[0] ?? "";
  if (last.length < id.length && /^(E|EN|ENS[A-Z]*\d*)$/.test(last))
    reject({ file }, `the list of genes is cut: it ends with ${quoted(last)}`);
  return genes.length > 0 ? genes : reject({ file }, "the list of genes is empty");
}

/** Reads a list with one gene on each line, for the option `genes`. It may have a header. */
export async function readGenes(source: FileSource): Promise<string[]> {
  return await readGeneList(openSource(source));
}
