// Writes the indexed forms of a genome, and serves them.
import { startServer } from "../support/server.js";
import { bgzipBlocks, piecesOf } from "./support.js";

/** `records` are `[name, bases]`. Gives the text and its index. */
export function indexedFasta(records, { width = 60, lineEnd = "\n" } = {}) {
  let [fasta, fai] = ["", ""];
  for (const [name, bases] of records) {
    fasta += `>${name} a description${lineEnd}`;
    const letters = Math.min(width, bases.length);
    fai += `${[name, bases.length, fasta.length, letters, letters + lineEnd.length].join("\t")}\n`;
    fasta += piecesOf(bases, width).join(lineEnd) + lineEnd;
  }
  return { fasta, fai };
}

/** The text in blocks of `size` bytes, and where each but the first begins. */
export function bgzipped(text, size) {
  const blocks = bgzipBlocks(text, size);
  const numbers = [blocks.length - 2];
  for (let i = 1, offset = 0; i < blocks.length - 1; i++) numbers.push((offset += blocks[i - 1].length), i * size);
  return { packed: Buffer.concat(blocks), gzi: Buffer.from(BigUint64Array.from(numbers, BigInt).buffer) };
}

export function twoBit(records, { version = 0, isLittle = true } = {}) {
  const words = (numbers) => {
    const bytes = Buffer.from(Uint32Array.from(numbers).buffer);
    return isLittle ? bytes : bytes.swap32();
  };
  const runs = (bases, pattern) => {
    const found = [...bases.matchAll(pattern)];
    return [found.length, ...found.map(({ index }) => index), ...found.map(([run]) => run.length)];
  };
  const bodies = records.map(([, bases]) => {
    const packed = Buffer.alloc(Math.ceil(bases.length / 4));
    for (const [i, base] of [...bases.toUpperCase()].entries())
      packed[i >> 2] |= Math.max(0, "TCAG".indexOf(base)) << (6 - 2 * (i % 4));
    return Buffer.concat([words([bases.length, ...runs(bases, /n+/gi), ...runs(bases, /[a-z]+/g), 0]), packed]);
  });
  let offset = records.reduce((size, [name]) => size + 1 + name.length + 4 * (version + 1), 16);
  const index = records.flatMap(([name], i) => {
    const place = words(version === 0 ? [offset] : isLittle ? [offset, 0] : [0, offset]);
    offset += bodies[i].length;
    return [Buffer.from([name.length]), Buffer.from(name), place];
  });
  return Buffer.concat([words([0x1a412743, version, records.length, 0]), ...index, ...bodies]);
}

/** `server.sent` counts the bytes of the bodies. */
export async function serve(t, files, { takesRanges = true, headersOf = () => ({}) } = {}) {
  const server = await startServer((request, response) => {
    response.setHeader("access-control-allow-origin", "*");
    const file = files[request.url.slice(1).replace(/\?.*/, "")];
    if (file === undefined) return response.writeHead(404).end();
    const bytes = Buffer.from(file);
    const [, first, last] = (takesRanges && /^bytes=(\d+)-(\d+)$/.exec(request.headers.range ?? "")) || [];
    if (first >= bytes.length) return response.writeHead(416).end();
    const body = first ? bytes.subarray(Number(first), Number(last) + 1) : bytes;
    const range = first && { "content-range": `bytes ${first}-${Number(first) + body.length - 1}/${bytes.length}` };
    server.sent += body.length;
    response.writeHead(first ? 206 : 200, { ...range, ...headersOf() }).end(body);
  });
  t.after(server.close);
  return Object.assign(server, { sent: 0 });
}
