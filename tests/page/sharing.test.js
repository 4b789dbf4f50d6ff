import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { listPresets } from "scitok";
import { root } from "../../scripts/run.js";
import { loadQuietly } from "../support/fixtures.js";
import { clipboard, drop, editor, idsOf, link, openTab, press, type } from "./actions.js";
import { becomes, pageTest, says } from "./harness.js";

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
    const download = page.waitForEvent("download");
    await press(page, "Download");
    assert.deepEqual(JSON.parse(readFileSync(await (await download).path(), "utf8")), { id: "1", input_ids: ids });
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
    [VERSION_1.replace("v=1", "v=2"), /“2” is not a version/],
    ["#%%%", /has no version/],
    [link("__proto__", "A"), /“__proto__” is not a kind of input/],
    [link("dna", "A", "nucel,k:99"), /“nucel,k:99” is not a tokenizer/],
    [link("dna", "A", "http://127.0.0.1/model"), /127.* is not a tokenizer/],
    [link("dna", "A", "nucel", "nucel", "nucel", "nucel"), /more than 3/],
  ];
  for (const [fragment, message] of broken) {
    await page.evaluate((fragment) => (location.hash = fragment), fragment);
    await says(page.getByRole("alert"), message);
    assert.equal(await editor(page).inputValue(), "GATTACA");
  }
});

pageTest("after one visit the page opens offline, with every built-in tokenizer", async (page) => {
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await openTab(page, "Molecule");
  await page.locator(".atom").first().waitFor();
  await page.context().setOffline(true);
  await page.reload();
  let count = 0;
  for (const tab of ["DNA", "Protein", "Molecule", "Tagged text", "Expression"]) {
    await openTab(page, tab);
    if (tab === "Molecule") await page.locator(".atom").first().waitFor();
    const select = page.getByLabel("Model 1");
    for (const value of await select
      .locator("[value^=preset]")
      .evaluateAll((options) => options.map(({ value }) => value))) {
      await select.selectOption(value);
      await page.locator(".card:first-child dd").first().waitFor();
      count++;
    }
  }
  assert.equal(count, listPresets().filter(({ needsFiles }) => !needsFiles).length);
});
