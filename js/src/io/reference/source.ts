// Opens one file of a reference in the quickest way that it allows: by an index if it has one.
import { checkOptions, type Checks, invalidArgument } from "../../base/checks.js";
import { builtin } from "../../base/node.js";
import { toText } from "../../base/utf8.js";
import { tagOf } from "../../base/wording.js";
import { cannotFetch, download, statusOf } from "../../loading/download.js";
import { joinBytes } from "../../loading/source.js";
import { printable } from "../../loading/url.js";
import { isWebPage } from "../../loading/web.js";
import { type ByteSource, byteSource, openSource } from "../bytes/source.js";
import { reject } from "../faults.js";
import { peek } from "../peek.js";
import type { FileSource, IndexedFasta, RecordOptions, ReferenceSource } from "../types.js";
import { bgzfRanges, isBgzf, isGzip } from "./bgzf.js";
import type { Contigs } from "./contig.js";
import { indexedFasta } from "./indexed-fasta.js";
import { inMemory, isText, openRanges, pathOf, type Ranges, webUrlOf } from "./ranges.js";
import type { Store } from "./store.js";
import { isTwoBit, twoBit } from "./two-bit.js";
import { unindexed } from "./unindexed.js";

/** Its `chunks` are read only if it has no index. */
export interface ReferenceFile extends ByteSource {
  given: { fasta: FileSource; fai?: FileSource | undefined; gzi?: FileSource | undefined };
}

const FILE = ["a file", () => true] as const;
const INDEXED_CHECKS: Checks<IndexedFasta> = { fasta: FILE, fai: FILE, gzi: FILE };

function openWhole(source: FileSource): ByteSource {
  const url = webUrlOf(source);
  if (!url) return openSource(source);
  async function* fetched(from: URL): AsyncGenerator<Uint8Array> {
    yield* openSource(await fetch(from)).chunks;
  }
  return byteSource(printable(url), () => fetched(url), "network", false);
}

export function openReference(source: ReferenceSource): ReferenceFile {
  if (tagOf(source) !== "Object" || !("fasta" in (source as object)))
    return { ...openWhole(source as FileSource), given: { fasta: source as FileSource } };
  const { fasta, fai, gzi } = checkOptions(source as IndexedFasta, INDEXED_CHECKS);
  if (!fasta || !fai) invalidArgument("an indexed reference must be { fasta, fai }, with gzi if it is bgzipped");
  return { ...openWhole(fasta), given: { fasta, fai, gzi } };
}

async function allOf(chunks: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  for await (const chunk of chunks) parts.push(chunk);
  return joinBytes(parts);
}

/** The index that was given, or else the one that lies beside a path or a URL. */
async function indexOf(given: ReferenceFile["given"], type: "fai" | "gzi"): Promise<Uint8Array | undefined> {
  const { fasta, [type]: index } = given;
  if (index) return allOf(openWhole(index).chunks);
  const url = webUrlOf(fasta);
  if (url) {
    url.pathname += `.${type}`;
    const { response, bytes } = await download(url, printable(url));
    // Object stores answer 403 for a file that they lack, and some sites their front page.
    if (!bytes && ![403, 404].includes(response.status)) throw cannotFetch(url, statusOf(response));
    return bytes && !isWebPage(bytes) ? bytes : undefined;
  }
  const path = isText(fasta) && `${pathOf(fasta)}.${type}`;
  return path && builtin("node:fs")?.existsSync(path) ? allOf(openSource(path).chunks) : undefined;
}

async function byIndex(
  { file, given }: ReferenceFile,
  stored: Ranges,
  keepCase: boolean,
): Promise<Contigs | undefined> {
  const head = await stored.read(0, 32);
  if (isTwoBit(head)) return twoBit(file, stored, keepCase);
  const misfitOf = (type: string) => (fault: string) =>
    reject({ file }, `the .${type} index does not fit this file: ${fault}`, {
      advice: "make it again with samtools faidx",
    });
  const fai = isBgzf(head) || !isGzip(head) ? await indexOf(given, "fai") : undefined;
  const gzi = fai && isBgzf(head) ? await indexOf(given, "gzi") : undefined;
  if (!fai || (isGzip(head) && !gzi)) return undefined;
  const plain = gzi ? bgzfRanges(stored, gzi, misfitOf("gzi")) : stored;
  // samtools indexes FASTQ too.
  if (toText(await plain.read(0, 1)) === "@") return undefined;
  return indexedFasta(plain, toText(fai), keepCase, misfitOf("fai"));
}

/** What must be closed afterwards is added to `opened`. */
export async function contigsOf(
  source: ReferenceFile,
  options: RecordOptions,
  store: Store,
  opened: Ranges[],
): Promise<Contigs> {
  const { file, chunks, given } = source;
  const { keepCase = false } = options;
  try {
    const stored = await openRanges(given.fasta, file);
    if (stored) opened.push(stored);
    const indexed = stored && (await byIndex(source, stored, keepCase));
    if (indexed) return indexed;
    if (given.fai && stored)
      reject({ file }, "the index is of no use for this file", {
        advice: "it must be FASTA: plain, or bgzipped and with its gzi",
      });

    let size = 0;
    const [head, whole] = await peek(chunks, (chunk) => (size += chunk.length) >= 4);
    if (isTwoBit(joinBytes(head))) return await twoBit(file, inMemory(await allOf(whole)), keepCase);
    return await unindexed({ file, chunks: whole }, options, store);
  } finally {
    await chunks.return(undefined);
  }
}
