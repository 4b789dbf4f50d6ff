// The lines of a VCF file.
import type { Content } from "../bytes/content.js";
import { reject } from "../faults.js";
import { isBlankOrComment, splitLines } from "../text/lines.js";
import type { Row } from "../text/rows.js";
import { type Context, type SiteRow, type VariantReader, variantsAt } from "./sites.js";
import { FIXED_COLUMNS, VcfFields, type VcfHeader } from "./vcf-fields.js";

export type { FullVariant } from "./sites.js";

/** By its first line, by its header, or by a first line that is a variant. */
export const isVcf = (head: string): boolean =>
  /^[ \t"]*##fileformat=VCF|^#?CHROM\s+POS\s+ID\s+REF\s+ALT\s+QUAL\s/im.test(head) ||
  /^[^\t\n]+\t\d+\t[^\t\n]+\t[ACGTN]+\t/i.test(head.trimStart());

/** An attribute in a line such as `##contig=<ID=1,length=9>`. */
const attributeOf = (text: string, name: string): string | undefined =>
  new RegExp(`[<,] ?${name}=([^,>]+)`).exec(text.replace(/"(\\.|[^"\\])*"?/g, ""))?.[1];

export function vcfReader(content: Content, context: Context): VariantReader {
  const { file } = context;
  const header: VcfHeader = { numbers: new Map(), isPercentEncoded: false };
  const lengths = new Map<string, number>();
  let width = 5;
  let fields: VcfFields | undefined;

  function readMeta(text: string): void {
    const [id = "", number, length] = ["ID", "Number", "length"].map((name) => attributeOf(text, name));
    if (text.startsWith("##INFO=")) header.numbers.set(id, number ?? ".");
    else if (text.startsWith("##contig=") && Number(length) > 0) lengths.set(id, Number(length));
    else if (/^##fileformat=VCFv4\.[3-9]/.test(text)) header.isPercentEncoded = true;
  }

  async function* rows(): AsyncGenerator<Row[]> {
    for await (const { first, texts } of splitLines(content)) {
      const found: Row[] = [];
      for (const [i, text] of texts.entries()) {
        // The genotypes of thousands of samples may follow.
        const cells = text.split("\t", FIXED_COLUMNS.length).map((cell) => cell.trim());
        if (text.startsWith("##") || /^#?CHROM$/i.test(cells[0] ?? "") || !isBlankOrComment(text))
          found.push({ line: first + i, cells });
      }
      yield found;
    }
  }

  return {
    rows: rows(),
    async variantsOf({ line, cells }, reference) {
      const [chrom = ""] = cells;
      if (/^(##|#?CHROM$)/i.test(chrom)) {
        if (chrom.startsWith("##")) readMeta(chrom);
        else width = Math.max(5, cells.length);
        return [];
      }
      const place = { file, line };
      // In a file with all the columns, a line with fewer was cut, perhaps within ALT.
      if (cells.length < width)
        reject(place, `the line has ${cells.length} of ${width} columns`, {
          advice: "it may be cut, or have spaces where VCF has tabs",
        });
      const reader = (fields ??= new VcfFields(context, header));
      reader.see(cells[7]);
      const fieldsOf: SiteRow["fieldsOf"] = (allele, alleles) => reader.of(place, cells, allele, alleles);
      return variantsAt({ line, cells, recordLength: lengths.get(chrom), fieldsOf }, reference, context);
    },
    end: () => fields?.end(),
  };
}
