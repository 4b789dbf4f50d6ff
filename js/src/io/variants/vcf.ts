// The lines of a VCF file.
import type { Content } from "../bytes/content.js";
import { reject } from "../faults.js";
import { isBlankOrComment, splitLines } from "../text/lines.js";
import { unquoted } from "../text/rows.js";
import { type Context, type VariantRow, variantsAt } from "./sites.js";
import { FIXED_COLUMNS, VcfFields, type VcfHeader } from "./vcf-fields.js";

/** By its first line, by its header, or by a first line that is a variant. */
export const isVcf = (head: string): boolean =>
  /^[ \t"]*##fileformat=VCF|^#?CHROM\s+POS\s+ID\s+REF\s+ALT\s+QUAL\s/im.test(head) ||
  /^[^\t\n]+\t\d+\t[^\t\n]+\t[ACGTN]+\t/i.test(head.trimStart());

/** An attribute in a line such as `##contig=<ID=1,length=9>`. */
const attributeOf = (text: string, name: string): string | undefined =>
  new RegExp(`[<,] ?${name}=([^,>]+)`).exec(text.replace(/"(\\.|[^"\\])*"?/g, ""))?.[1];

export async function* vcfRows(content: Content, context: Context): AsyncGenerator<VariantRow> {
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

  function rowOf(line: number, cells: string[]): VariantRow {
    const place = { file, line };
    // In a file with all the columns, a line with fewer was cut, perhaps within ALT.
    if (cells.length < width) {
      const advice = "it may be cut, or have spaces where VCF has tabs";
      reject(place, `the line has ${cells.length} of ${width} columns`, { advice });
    }
    fields ??= new VcfFields(context, header);
    const site = { line, cells, recordLength: lengths.get(cells[0] ?? ""), fieldsOf: fields.ofLine(place, cells) };
    return { line, variantsIn: (reference) => variantsAt(site, reference, context) };
  }

  for await (const { first, texts } of splitLines(content)) {
    for (const [i, text] of texts.entries()) {
      // The genotypes of thousands of samples may follow.
      const cells = text.split("\t", FIXED_COLUMNS.length).map(unquoted);
      const [start = ""] = cells;
      if (start.startsWith("##")) readMeta(start);
      else if (/^#?CHROM$/i.test(start)) width = Math.max(5, cells.length);
      else if (!isBlankOrComment(text)) yield rowOf(first + i, cells);
    }
  }
  fields?.checkKeys();
}
