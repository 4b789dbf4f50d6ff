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
    await page.getByRole("radio", { name: /NucEL/ }).check();
    await says(page.locator(".ids"), /Ids 1 to 500 of 802/);
    assert.deepEqual(JSON.parse(await copied(page, "Copy ids")), ids);
    assert.deepEqual(idsFrom(await copied(page, "Copy code")), ids);
    await page.getByText("The JavaScript that gives these ids").click();
    await says(page.locator(".ids pre"), /const ids/);
    assert.deepEqual(idsFrom(await page.locator(".ids pre").textContent()), ids);
    assert.deepEqual(JSON.parse(await downloadedBy(page, () => press(page, "Download"))), { id: "1", input_ids: ids });
  },
  { fragment: link("dna", `${"acgu\n".repeat(400)}"`, "dnabert", "nucel,k:2") + "&spacing=skip" },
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
  await says(page.locator(".open-file"), /tpm\.csv/);
  await page.getByLabel("Read as typed").check();
  await page.getByRole("radio", { name: "TPM" }).check();
  await says(page.locator(".id-list"), /^4 23 $/);
  await drop(page, list);
  await says(page.locator(".editor"), /In the order of/);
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
    await page.getByLabel("Read as typed").check();
    await page.getByRole("radio", { name: "TPM" }).check();
    await says(page.locator(".id-list"), /^4 23 $/);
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

const earlier = (page) => page.getByRole("group", { name: "Your earlier work" }).getByRole("button").allTextContents();

pageTest("a shared file stays open through a reload and Back, and the link says what it leaves out", async (page) => {
  await drop(page, { "proteome.faa": ">a\nMEHQ\n>b\nMKTE\n>c\nMKWW\n" });
  await says(page.locator(".records"), /1 of 3/);
  await openTab(page, "All models");
  await press(page, "Share");
  await says(page.getByRole("dialog"), /The link leaves out 2 other records\./);
  const shared = page.url();
  await page.reload();
  await says(page.locator(".open-file"), /proteome\.faa/);
  await page.goto("about:blank");
  await page.goBack();
  await says(page.locator(".records"), /1 of 3/);

  await openTab(page, "Tokens");
  const other = await page.context().newPage();
  await other.goto(shared);
  await says(other.locator(".view-tabs [aria-selected=true]"), /^All models$/);
  assert.equal(await editor(other).inputValue(), ">a\nMEHQ\n");
});

pageTest("a link takes the place of typed text only once its own input is changed", async (page, { url }) => {
  const visit = async () => {
    await page.evaluate((fragment) => (location.hash = fragment), link("dna", "CCCC"));
    await becomes(() => editor(page).inputValue(), "CCCC");
  };
  await type(page, "GATTACA");
  await visit();
  await page.getByRole("radio", { name: "Base" }).check();
  await openTab(page, "Protein");
  await openTab(page, "DNA");
  assert.deepEqual([await editor(page).inputValue(), page.url()], ["GATTACA", url]);
  await page.reload();
  assert.deepEqual([await editor(page).inputValue(), await earlier(page)], ["GATTACA", []]);

  await visit();
  await type(page, "CCCCA");
  await becomes(() => page.url(), url);
  await page.reload();
  assert.deepEqual([await editor(page).inputValue(), await earlier(page)], ["CCCCA", ["GATTACA"]]);
});

pageTest("a file that is dropped again and again is set aside once, and typed text stays", async (page) => {
  await type(page, "GATTACA");
  await press(page, "tRNA");
  for (let time = 0; time < 9; time++) {
    await drop(page, { "a.fa": ">a\nACGT\n>b\nAC\n" });
    await says(page.locator(".records"), /1 of 2/);
    await press(page, "Next record");
    await says(page.locator(".records"), /2 of 2/);
  }
  await press(page, "One N");
  assert.deepEqual(await earlier(page), ["a.fa", "GATTACA"]);
});
