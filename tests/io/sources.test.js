import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createReadStream, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { ScitokError } from "scitok";
import { readRecords } from "scitok/io";
import { failure } from "../support/fixtures.js";
import { startServer } from "../support/server.js";
import { collect, recordsOf } from "./support.js";

const TEXT = ">a\nACGT\n";
const folder = mkdtempSync(path.join(tmpdir(), "scitok-io-"));
const file = path.join(folder, "é (1).fa");
writeFileSync(file, TEXT);
after(() => rmSync(folder, { recursive: true }));

const read = (source) => collect(readRecords(source));

test("every kind of source gives the same records", async () => {
  const bytes = new TextEncoder().encode(TEXT);
  const streams = [new Blob([TEXT]).stream(), createReadStream(file), createReadStream(file, "utf8")];
  for (const source of [
    file,
    pathToFileURL(file),
    new Blob([TEXT]),
    new Response(TEXT),
    bytes,
    bytes.buffer,
    ...streams,
  ]) {
    assert.deepEqual(await read(source), [{ id: "a", sequence: "ACGT" }]);
  }
});

test("a stream may use its buffer again", async () => {
  async function* reusing() {
    const buffer = new Uint8Array(1);
    for (const byte of Buffer.from(TEXT)) yield buffer.fill(byte);
  }
  assert.deepEqual(await recordsOf(reusing()), [["a", "ACGT"]]);
});

test("a source that cannot be read is a ScitokError that names it", async () => {
  await assert.rejects(read(path.join(folder, "none.fa")), failure("not-found", /none\.fa: cannot be read/));
  await assert.rejects(read(folder), ScitokError);
  await assert.rejects(read(new File(["@a\n"], "reads.fq")), failure("invalid-input", /^reads\.fq: record 1/));
  await assert.rejects(read(TEXT), failure("invalid-argument", /is not a path; to read a text/));
  for (const source of [undefined, 7, [TEXT], ReadableStream.from([7])])
    await assert.rejects(read(source), failure("invalid-argument"));
});

test("a Response that is an error, or breaks off, is no file", async (t) => {
  let requests = 0;
  const server = await startServer((request, response) => {
    requests++;
    if (request.url.startsWith("/none")) response.writeHead(404).end("ACGT");
    else response.writeHead(200, { "content-length": 100 }).write(TEXT, () => response.socket.end());
  });
  t.after(server.close);
  await assert.rejects(read(`${server.url}/a.fa`), failure("invalid-argument", /the Response of fetch/));
  assert.equal(requests, 0);
  await assert.rejects(
    read(await fetch(`${server.url}/none?key=1`)),
    failure("not-found", /\/none: the server answered HTTP 404/),
  );
  await assert.rejects(read(await fetch(`${server.url}/cut`)), failure("network", /\/cut: cannot be read/));
});

test("an abort passes through as it is", async () => {
  const { reason } = AbortSignal.abort();
  await assert.rejects(
    read(new ReadableStream({ pull: (stream) => stream.error(reason) })),
    (error) => error === reason,
  );
});

test("records come from an endless stream, and leaving the loop cancels it", async () => {
  for (const chunk of [
    Buffer.from(TEXT.repeat(1000)),
    gzipSync(TEXT.repeat(1000)),
    Buffer.from("CCO a\n".repeat(1000)),
  ]) {
    let isCancelled = false;
    const stream = new ReadableStream({
      pull: (controller) => controller.enqueue(chunk),
      cancel: () => void (isCancelled = true),
    });
    for await (const { id } of readRecords(stream)) if (id === "a") break;
    assert.ok(isCancelled);
  }
});

test("two files can be read in turns", async () => {
  const [first, second] = ["A", "C"].map((base) => readRecords(Buffer.from(`>r\n${base.repeat(100_000)}\n`.repeat(8))));
  for await (const { sequence } of first) {
    assert.equal(sequence, "A".repeat(100_000));
    assert.equal((await second.next()).value.sequence, "C".repeat(100_000));
  }
});

test("after scitok/slim's init, no second engine starts", () => {
  const script = `
    import { init } from "scitok/slim";
    import { readRecords } from "scitok/io";
    await init(import.meta.resolve("scitok/scitok.wasm"));
    WebAssembly.compile = WebAssembly.instantiate = undefined;
    for await (const { sequence } of readRecords(new Blob([">a\\nacgt"]))) console.log(sequence);`;
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", script], {
    cwd: new URL(".", import.meta.url),
  });
  assert.equal(String(output), "ACGT\n");
});
