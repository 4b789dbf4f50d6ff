import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { root } from "../../scripts/run.js";
import { loadQuietly } from "../support/fixtures.js";
import { clipboard, downloadedBy, drop, editor, idsOf, link, openTab, press, type } from "./actions.js";
import { becomes, pageTest, says } from "./harness.js";
import { RELEASED_LINKS } from "./released-links.js";

/** The ids that a snippet gives in a project of its own, beside `files`. */
function idsFrom(snippet, files = {}) {
  const folder = mkdtempSync(path.join(tmpdir(), "scitok-snippet-"));
  try {
    mkdirSync(path.join(folder, "node_modules"));
    symlinkSync(root, path.join(folder, "node_modules", "scitok"), "junction");
    const all = { ...files, "main.mjs": `${snippet}console.log(JSON.stringify([...ids]));` };
    for (const [name, content] of Object.entries(all)) writeFileSync(path.join(folder, name), content);
    return JSON.parse(execFileSync(process.execPath, ["main.mjs"], { cwd: folder, stdio: "pipe" }));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function copied(page, button) {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await press(page, button);
  await becomes(async () => (await clipboard(page)) !== "", true);
  return clipboard(page);
}

pageTest(
  "all the ids are copied and downloaded, and the copied code gives them again",
  async (page) => {
    const text = await editor(page).inputValue();
    const ids = [...(await loadQuietly("nucel", { k: 2 })).encode(text, { clean: true })];
    await page.getByRole("checkbox", { name: /Clean/ }).check();
    await page.getByRole("radio", { name: /NucEL/ }).check();
    await says(page.locator(".ids"), /Ids 1 to 500 of 802/);
    assert.deepEqual(JSON.parse(await copied(page, "Copy ids")), ids);
    assert.deepEqual(idsFrom(await copied(page, "Copy code")), ids);
    await page.getByText("The JavaScript that gives these ids").click();
    await says(page.locator(".ids pre"), /const ids/);
    assert.deepEqual(idsFrom(await page.locator(".ids pre").textContent()), ids);
    assert.deepEqual(JSON.parse(await downloadedBy(page, () => press(page, "Download"))), { id: "1", input_ids: ids });
  },
  { fragment: link("dna", `${"acgu\n".repeat(400)}"`, "dnabert", "nucel,k:2") },
);

pageTest("the code for a file reads the chosen record or sample", async (page) => {
  const fasta = { 'my "best".fa': ">a\nMKT\n>a\nMEHQ\n" };
  await drop(page, fasta);
  await press(page, "Next record");
  const ids = [...(await loadQuietly("esm2")).encode("MEHQ")];
  await becomes(() => idsOf(page, 1), ids);
  assert.deepEqual(idsFrom(await copied(page, "Copy code"), fasta), ids);

  const table = { "tpm.csv": "gene_id,liver\nENSG00000000001,1\nENSG00000000002,99\n" };
  const list = { "genes.txt": "ENSG00000000002\nENSG00000000001\n" };
  await drop(page, table);
  await says(page.locator(".id-list"), /^4 23 $/);
  await drop(page, list);
  await says(page.locator(".id-list"), /^23 4 $/);
  assert.deepEqual(idsFrom(await copied(page, "Copy code"), { ...table, ...list }), [23, 4]);
});

// People keep links. This one must open in every later release.
const VERSION_1 =
  "#v=1&kind=dna&tokenizer=nucel%2Ck%3A3&tokenizer=omnigenome-kmer%2Ck%3A4%2Coverlap%3A2&tokenizer=lab%2Fmodel&colour=class&clean=1&record=2&length=24&text=%3Ea+%26+%CE%B2%0AAAA%0A%3Eb%0AACGUACGUA%0A";

pageTest(
  "a link of version 1 opens, and is written the same again",
  async (page, { url }) => {
    assert.equal(await editor(page).inputValue(), ">a & β\nAAA\n>b\nACGUACGUA\n");
    await becomes(() => idsOf(page, 1), [...(await loadQuietly("nucel", { k: 3 })).encode("ACGTACGTA")]);
    assert.deepEqual(await idsOf(page, 2), [
      ...(await loadQuietly("omnigenome-kmer", { k: 4, overlap: 2 })).encode("ACGUACGUA"),
    ]);
    assert.ok(await page.getByRole("radio", { name: "Base" }).isChecked());
    await press(page, "Share");
    assert.equal(await copied(page, "Copy link"), url + VERSION_1);
  },
  { fragment: VERSION_1 },
);

pageTest("the links that release 0.1.0 made give the ids that it gave", async (page) => {
  for (const { fragment, text, ids } of RELEASED_LINKS) {
    await page.evaluate((fragment) => (location.hash = fragment), fragment);
    await becomes(() => editor(page).inputValue(), text);
    await says(page.locator(".id-list"), new RegExp(`^${ids.join(" ")} $`));
  }
});

pageTest(
  "the address holds the input only from a click on Share to the next change",
  async (page, { url, requests }) => {
    await openTab(page, "Expression");
    await type(page, "1 99");
    assert.equal(page.url(), url);
    await press(page, "Share");
    const shared = `${url}#v=1&kind=expression&tokenizer=bulkrnabert&colour=token&unit=tpm&length=4&text=1+99`;
    await becomes(() => page.url(), shared);
    await page.reload();
    await says(page.locator(".id-list"), /^4 23 $/);
    await type(page, "1");
    await becomes(() => page.url(), url);
    assert.ok(requests.every((request) => request.startsWith(url) && !request.includes("?")));
  },
);

pageTest("a broken link gets a message, and the typed text stays", async (page) => {
  await type(page, "GATTACA");
  const broken = [
    [VERSION_1.slice(0, -9), /cut short/],
    [link("dna", "A", "nucel,k:99"), /“nucel,k:99” is not a tokenizer/],
  ];
  for (const [fragment, message] of broken) {
    await page.evaluate((fragment) => (location.hash = fragment), fragment);
    await says(page.getByRole("alert"), message);
    assert.equal(await editor(page).inputValue(), "GATTACA");
  }
});

pageTest("after one visit the page opens offline, with its models and its drawings", async (page) => {
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.context().setOffline(true);
  await page.reload();
  await openTab(page, "Molecule");
  await page.locator(".atom").first().waitFor();
  await openTab(page, "Protein");
  await openTab(page, "All models");
  await says(page.getByRole("row", { name: /^ProtBERT/ }), /240.*Nothing/);
});
