// Records, changes, and work that is kept.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import path from "node:path";
import { root } from "../../scripts/run.js";
import {
  card,
  details,
  downloadedBy,
  drop,
  editor,
  idsOf,
  link,
  notices,
  openTab,
  press,
  recordName,
  tabTo,
  token,
  type,
} from "./actions.js";
import { becomes, pageTest, says } from "./harness.js";
import { RELEASED_STORAGE } from "./released-storage.js";

const PROTEOME = Array.from({ length: 3000 }, (_, number) => {
  const sequence = number % 1000 === 7 ? "MKJT" : "mKTE".repeat(number % 500 === 9 ? 300 : 1 + (number % 40));
  return `>sp|P${number}|X Made-up protein GN=gene${number}\n${sequence}\n`;
}).join("");

const parsed = (lines) =>
  lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

pageTest("records that lose input or are too long are counted, found and downloaded, by keyboard", async (page) => {
  await drop(page, { "proteome.fa": PROTEOME });
  const filters = page.getByRole("group", { name: "Filter the records" });
  await says(filters, /^Lose input 3Too long 6$/);

  await tabTo(page.getByRole("searchbox"));
  await page.keyboard.type("GENE123");
  await page.keyboard.press("Enter");
  await says(recordName(page), /^sp\|P123\|X Made-up protein GN=gene123$/);
  await page.keyboard.press("Enter");
  await says(recordName(page), /gene1230$/);
  await page.reload();
  await becomes(() => page.getByRole("searchbox").inputValue(), "GENE123");
  await tabTo(page.getByRole("searchbox"));
  await page.keyboard.press("Escape");

  await tabTo(filters.getByRole("button", { name: /Too long/ }));
  await page.keyboard.press("Enter");
  await says(recordName(page), /gene9$/);
  await tabTo(page.getByRole("listbox", { name: "Records" }));
  await page.keyboard.press("ArrowDown");
  await says(recordName(page), /gene509$/);
  await says(notices(page), /1,202 of 1,024 tokens/);

  await tabTo(page.getByRole("tab", { name: "Tokens" }));
  await page.keyboard.press("End");
  await says(page.locator(".length.over"), /^6 records of [\d,]+ to 1,2\d\d tokens$/m);
  assert.equal(await recordName(page).count(), 0);
  await tabTo(page.getByRole("button", { name: "All ids" }));
  const command = [path.join(root, "js/dist/cli/main.js"), "encode", "-m", "esm2"];
  const { stdout } = spawnSync(process.execPath, command, { input: PROTEOME, encoding: "utf8", maxBuffer: 2 ** 24 });
  assert.equal(await downloadedBy(page, () => page.keyboard.press("Enter")), stdout);
  const lines = parsed(await downloadedBy(page, () => press(page, "All notices")));
  assert.equal(lines.length, 9);
  const { message, ...first } = lines[0];
  assert.deepEqual(first, { id: "sp|P7|X", code: "unknown", start: 2, end: 3 });
  assert.match(message, /"J"/);
});

pageTest("pasted molecules may have names, and a bad line is marked", async (page) => {
  await openTab(page, "Molecule");
  await type(page, "CCO ethanol\nC1CC broken\nC==C\nCCN ethylamine\n");
  await says(page.locator(".record-list"), /^ethanol3brokenNot valid43 C==CNot valid4ethylamine3$/);
  await openTab(page, "All records");
  const lines = parsed(await downloadedBy(page, () => press(page, "All notices")));
  assert.deepEqual(
    lines.map(({ id, code, start }) => [id, code, start]),
    [
      ["broken", "invalid-smiles", 1],
      ["3", "invalid-smiles", 1],
    ],
  );
  await type(page, "CCO CCN CCCl");
  await says(notices(page), /several molecules; put each on its own line/);
  await type(page, "CCF fluoroethane");
  await says(recordName(page), /^fluoroethane$/);
  await says(page.locator(".size"), /^3 characters$/);
});

const marked = (page, number, name) =>
  page
    .getByRole("listitem", { name: `The change, by tokenizer ${number}` })
    .getByRole("group", { name })
    .locator("mark")
    .evaluateAll((marks) => marks.map(({ firstChild }) => firstChild.nodeValue));

pageTest(
  "a variant, or an edit of pinned text, marks and counts the tokens that change, by keyboard",
  async (page) => {
    await tabTo(page.getByRole("tab", { name: "Tokens" }));
    await page.keyboard.press("ArrowRight");
    await tabTo(page.getByLabel("Variant"));
    await page.keyboard.type("8 A>T");
    await says(page.locator("#view"), /has "A" at position 8, but the sequence has "G"/);
    await page.getByLabel("Variant").fill("8 g>t");
    await becomes(() => marked(page, 1, "After"), ["GTTTCA"]);
    assert.deepEqual(await marked(page, 1, "Before"), ["GGTTCA"]);
    await says(page.locator("#view"), /1 of 4 tokens changes.*6 of 15 tokens change/);

    await tabTo(page.getByRole("button", { name: "Pin this text" }));
    await page.keyboard.press("Enter");
    await says(page.locator("#view"), /No token changes/);
    await tabTo(editor(page), "Shift+Tab");
    await page.keyboard.press("End");
    await page.keyboard.press("Backspace");
    await becomes(() => marked(page, 1, "After"), [..."AAACC"]);
    await says(page.locator("#view"), /1 of 4 tokens replaced by 5.*1 of 15 tokens removed/);
  },
  { fragment: link("dna", "ACGTACGGTTCAAAACCC", "nucleotide-transformer-v2", "dnabert") },
);

pageTest("Change takes HGVS and a fixed length, shows positions, and opens what it leaves out", async (page) => {
  const view = page.locator("#view");
  const allele = (name) => view.getByRole("group", { name }).last();
  await type(page, "ACGT".repeat(100));
  await openTab(page, "Change");
  await page.getByLabel("Variant").fill("g.[10C>T;300_301insAA]");
  await becomes(() => marked(page, 2, "Before"), ["C"]);
  assert.equal(await allele("Before").locator("mark").getAttribute("data-position"), "10");
  assert.equal(await allele("After").locator("mark").count(), 3);
  const chips = await allele("Before").locator(".chip").count();
  await allele("Before").getByRole("button", { name: "4 more", exact: true }).click();
  assert.equal(await allele("Before").locator(".chip").count(), chips + 4);

  await page.getByLabel("Variant").fill("20 T>del");
  await says(view, /NucEL1 of 401 tokens removed/);

  await page.getByLabel("Variant").fill("g.200T>A");
  await page.getByLabel("Length of both alleles").fill("24");
  await says(view, /1 of 5 tokens changes.*1 of 25 tokens changes/);
  assert.equal(await allele("After").locator("mark").getAttribute("data-position"), "200");
  for (const [variant, refusal] of [
    ["c.1A>G", /transcript/],
    ["p.Thr4Ala", /protein/],
  ]) {
    await page.getByLabel("Variant").fill(variant);
    await says(view.getByRole("status"), refusal);
  }

  await openTab(page, "Protein");
  await type(page, "H".repeat(1100));
  await page.getByLabel("Variant").fill("p.His7Ter");
  await says(view.getByRole("status"), /a stop at position 7/);
  for (const [variant, warnings] of [
    ["H1023W", 1],
    ["H1022W", 0],
  ]) {
    await page.getByLabel("Variant").fill(variant);
    await becomes(() => view.getByText(/the last position it sees is 1,022/).count(), warnings);
  }
});

pageTest("the caret and the chosen token follow each other, across titles and line ends", async (page) => {
  await type(page, ">a\nAAAA\n>b ACGT\nACGT\nACGG\nTTCA");
  await says(recordName(page), /^a$/);
  await page.keyboard.press("ArrowLeft");
  await says(details(page), /^Position 12A/);
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Home");
  await says(details(page), /^Position 5A/);
  await token(page, 1, 2).click();
  await says(page.locator(".backdrop mark"), /^GG\nTTCA$/);
  assert.deepEqual(await editor(page).evaluate((each) => [each.selectionStart, each.selectionEnd]), [23, 30]);
  await editor(page).focus();
  await page.keyboard.press("ControlOrMeta+Home");
  await says(recordName(page), /^a$/);
});

const earlier = (page) => page.getByRole("group", { name: "Your earlier work" }).getByRole("button");

pageTest("work outlives a reload, Back, an example and a link, until it is cleared", async (page, { url }) => {
  const holds = (text) => becomes(() => editor(page).inputValue(), text);
  await openTab(page, "Protein");
  await type(page, "MKTAYIAK");
  await page.reload();
  await holds("MKTAYIAK");
  await type(page, "MKTAY");
  await page.goto("about:blank");
  await page.goBack();
  await holds("MKTAY");

  await page.goto("about:blank");
  await page.goto(url + link("protein", "WWW", "protbert"));
  await holds("WWW");
  assert.deepEqual(await earlier(page).allTextContents(), ["MKTAY"]);
  await page.goto("about:blank");
  await page.goto(url);
  await holds("MKTAY");

  await page.evaluate((fragment) => (location.hash = fragment), link("protein", "GGG"));
  await holds("GGG");
  await page.goBack();
  await holds("MKTAY");

  await drop(page, { "two.faa": ">a\nMEHQ\n>b\nMKTE\n" });
  await press(page, "Next record");
  await press(page, "GFP");
  await says(page.locator(".size"), /238/);
  await page.reload();
  await tabTo(earlier(page).first());
  await page.keyboard.press("Enter");
  await becomes(() => idsOf(page, 1), [0, 20, 15, 11, 9, 2]);

  await press(page, "Clear them");
  await Promise.all([page.waitForEvent("load"), press(page, "Clear everything")]);
  await says(card(page, 1), /Nucleotide Transformer/);
  await openTab(page, "Protein");
  assert.match(await editor(page).inputValue(), /^MSKGEEL/);
  assert.equal(await earlier(page).count(), 0);
});

pageTest("two windows do not write over each other's work", async (page, { url }) => {
  const stored = (text) => page.waitForFunction((text) => JSON.stringify(localStorage).includes(text), text);
  const other = await page.context().newPage();
  await other.goto(url);
  await type(other, "GATTACA");
  await stored("GATTACA");
  await type(page, "CCCCGGGG");
  await becomes(() => earlier(page).allTextContents(), ["GATTACA"]);
});

for (const [state, initScript] of Object.entries({
  full() {
    for (let size = 2 ** 22, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(`filler ${key}`, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  },
  blocked() {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(window, name, { get });
  },
})) {
  pageTest(
    `with storage ${state}, the page works and says so`,
    async (page) => {
      await drop(page, { "a.fa": ">a\nACGT\n" });
      await becomes(() => idsOf(page, 2), [2, 11, 12, 13, 14]);
      await says(page.locator(".storage-warning"), new RegExp(`storage is ${state}`));
    },
    { initScript: `({ ${initScript} }).${state}()` },
  );
}

pageTest(
  "what release 0.1.0 stored opens whole",
  async (page) => {
    await page.evaluate(async () => {
      const request = indexedDB.open("scitok-page-1");
      const { result: database } = await new Promise((resolve) => (request.onsuccess = () => resolve(request)));
      const transaction = database.transaction("files", "readwrite");
      transaction
        .objectStore("files")
        .put(new TextEncoder().encode(">a\nMEHQ\n>b\nMKTE\n").buffer, "4102444800000-k3x9");
      await new Promise((resolve) => (transaction.oncomplete = resolve));
    });
    assert.equal(await editor(page).inputValue(), "MK TAY");
    assert.ok(await page.getByLabel("Read as typed").isChecked());
    await says(card(page, 2), /ProtBERT/);
    await earlier(page).filter({ hasText: "two.faa" }).click();
    await becomes(() => idsOf(page, 1), [0, 20, 15, 11, 9, 2]);
    await openTab(page, "Expression");
    await says(page.locator(".id-list"), /^0 23 $/);
  },
  { initScript: `Object.assign(localStorage, ${JSON.stringify(RELEASED_STORAGE)})` },
);

pageTest(
  "the browser is asked to keep the user's work, and the page says so",
  async (page) => {
    assert.doesNotMatch(await page.locator("footer").textContent(), /agreed/);
    await type(page, "GATTACA");
    await says(page.locator("footer"), /It has agreed to keep them/);
  },
  { initScript: "navigator.storage.persist = async () => true" },
);
