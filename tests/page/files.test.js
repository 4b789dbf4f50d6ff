import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { loadQuietly } from "../support/fixtures.js";
import { seeded } from "../support/random.js";
import {
  details,
  drop,
  editor,
  figures,
  goTo,
  idsOf,
  lane,
  lettersOf,
  link,
  notices,
  press,
  token,
  type,
} from "./actions.js";
import { becomes, eventually, pageTest, says } from "./harness.js";

const openedTab = (page) => page.locator(".kind-tabs [aria-selected=true]").textContent();

pageTest("each kind of file opens in its tab", async (page) => {
  const genbank = "LOCUS       X1  8 bp    DNA     linear\nORIGIN\n        1 ggccaatt\n//\n";
  const files = [
    ["a.fa.gz", gzipSync(">a\r\nACGTAC\r\nGT\r\n"), "DNA or RNA", "nucleotide-transformer-v2", "ACGTACGT"],
    ["b.faa", ">b\nMKTEYL\n", "Protein", "esm2", "MKTEYL"],
    ["c.fq", "@c\nTTGACA\n+\nIIIIII\n", "DNA or RNA", "nucleotide-transformer-v2", "TTGACA"],
    ["d.smi", "CCO ethanol\nCCN ethylamine\n", "Molecule", "smiles", "CCO"],
    ["e.gb", genbank, "DNA or RNA", "nucleotide-transformer-v2", "GGCCAATT"],
    ["f.csv", "name,smiles\nbenzene,c1ccccc1\n", "Molecule", "smiles", "c1ccccc1"],
    ["g.txt", "Is <mol>CC</mol> a gas?\n", "Tagged text", "tagged-text", "Is <mol>CC</mol> a gas?"],
  ];
  for (const [name, content, tab, preset, sequence] of files) {
    await drop(page, { [name]: content });
    await becomes(() => idsOf(page, 1), [...(await loadQuietly(preset)).encode(sequence)]);
    assert.equal(await openedTab(page), tab);
  }
});

pageTest("records are found by name, and the typed text comes back when the file is closed", async (page) => {
  await type(page, "GATTACA");
  const records = Array.from({ length: 500 }, (_, number) => `>read${number}\n${"A".repeat(number + 1)}\n`);
  const chooser = page.waitForEvent("filechooser");
  await press(page, "Open a file");
  await (await chooser).setFiles({ name: "reads.fa", mimeType: "text/plain", buffer: Buffer.from(records.join("")) });
  await page.getByRole("searchbox").fill("READ43");
  await page.getByRole("option", { name: /^read432/ }).click();
  await says(page.locator(".size"), /^433 bases$/);
  await press(page, "Previous record");
  await says(page.locator(".records"), /432 of 500/);
  await press(page, "Close the file");
  assert.equal(await editor(page).inputValue(), "GATTACA");
});

pageTest("a wrong file gets a message and changes nothing", async (page) => {
  await type(page, "GATTACA");
  const wrong = [
    [{ "cut.fa.gz": gzipSync(`>a\n${"ACGT".repeat(50)}`).subarray(0, -6) }, /cut\.fa\.gz: .*(cut|ends)/],
    [{ "photo.png": Buffer.from("89504e470d0a1a0a0000000d49484452", "hex") }, /photo\.png: .*PNG/],
    [{ "paper.pdf": "%PDF-1.7\n" }, /paper\.pdf: .*PDF/],
    [{ "gene.rtf": "{\\rtf1\\ansi ACGT}" }, /gene\.rtf: .*RTF/],
    [{ "stray.json": '{"a": [1, 2' }, /stray\.json: .*JSON/],
    [{ "title.fa": ">only a title\n" }, /title\.fa: .*no sequence/],
    [{ "cut.faa": ">a first\nMKTEYL\n>b sec" }, /cut\.faa: .*ends inside a title/],
    [
      { "cut.gct": `#1.2\n9\t1\nName\tDescription\tliver\n${"ENSG00000141510\tTP53\t1\n".repeat(5)}` },
      /cut\.gct: .*9 genes/,
    ],
    [{ "accessions.txt": "NM_000518.5\nNM_000546.6\nNM_001101.5\n" }, /accessions\.txt: .*accessions/],
    [
      {
        "tpm.csv": "gene_id,gene_name,TPM\nENSG00000141510,TP53,1.5\nENSG00000163631,ALB,9x\nENSG00000075624,ACTB,2\n",
      },
      /line 3/,
    ],
    [{ "empty.fa": "" }, /empty\.fa: /],
    [{ "tokenizer.json": "{" }, /tokenizer\.json/],
    [{ "a.fa": ">a\nA", "b.fa": ">b\nC" }, /one file of sequences at a time/],
  ];
  for (const [files, message] of wrong) {
    await drop(page, files);
    await says(page.getByRole("alert"), message);
    assert.equal(await editor(page).inputValue(), "GATTACA");
    assert.equal((await idsOf(page, 2)).length, 8);
  }

  await drop(page, { "plate.csv": "well,left,right\nA1,CCBr,CCO\nA2,CCCl,CCN\n" });
  await page.getByLabel(/^Column/).selectOption({ label: "left" });
  await press(page, "Read again");
  await becomes(() => lettersOf(lane(page, 1).locator(".token")), ["C", "C", "Br"]);
});

pageTest("what is over the page's limits is named, and the rest of the file can be used", async (page) => {
  await drop(page, { "many.fa.gz": gzipSync(`>long\n${"A".repeat(20_000_001)}\n${">short\nACGT\n".repeat(200_000)}`) });
  await says(notices(page), /20,000,001, is over the page's limit of 20,000,000/);
  await says(page.locator(".records"), /stopped reading after 200,000 records/);
  await press(page, "Next record");
  await becomes(() => idsOf(page, 2), [2, 11, 12, 13, 14]);
});

const GENOME = seeded(1)
  .text([..."ACGT"], 4001)
  .repeat(500)
  .replace(/^(.{1500000}).{10}/, "$1NNNNNNNNNN");

pageTest(
  "a genome taller than any element has few rows in the DOM, and every part can be reached",
  async (page) => {
    await drop(page, { "genome.fa": `>genome\n${GENOME}\n` });
    await becomes(async () => (await figures(page, 1))[0], "2,000,501");
    assert.ok((await page.locator(".tile").count()) < 500);
    const isOnScreen = async (index) => {
      const [view, box] = [await page.locator(".tokens").boundingBox(), await token(page, 1, index).boundingBox()];
      assert.ok(box.y >= view.y && box.y + box.height <= view.y + view.height);
    };

    await goTo(page, "1,234,567");
    await eventually(() => isOnScreen(1_234_567));
    assert.deepEqual(await lettersOf(page.locator(".tile.lit")), [GENOME[1_234_566]]);
    const { y, height } = await token(page, 1, 1_234_567).boundingBox();
    assert.ok(y >= 0 && y + height <= (await details(page).boundingBox()).y);
    for (const width of [844, 390, 1, 390]) {
      await page.setViewportSize({ width, height: 844 });
      await page.evaluate(async () => {
        for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
      });
    }
    await eventually(() => isOnScreen(1_234_567));
    await goTo(page, 2_000_501);
    await says(page.locator(".go-to"), /Positions run from 1 to 2,000,500/);

    const top = async () =>
      (await token(page, 1, 1_234_567).boundingBox()).y - (await page.locator(".tokens").boundingBox()).y;
    const before = await top();
    await page.locator(".tokens").evaluate((view) => view.scrollBy(0, 40));
    await eventually(async () => assert.ok(Math.abs(before - 40 - (await top())) <= 1));

    await page.locator(".tokens").evaluate((view) => view.scrollTo(0, view.scrollHeight));
    await eventually(() => isOnScreen(2_000_500));

    const strip = page.getByRole("slider", { name: "Overview" });
    const [whole, mark] = [await strip.boundingBox(), await strip.locator("path").boundingBox()];
    assert.ok(Math.abs((mark.x - whole.x) / whole.width - 0.75) < 0.01);
    await strip.click({ position: { x: whole.width / 4, y: 5 } });
    await eventually(async () => assert.ok(Math.abs((await strip.getAttribute("aria-valuenow")) - 500_000) < 10_000));

    await notices(page).filter({ hasText: "Unknown" }).getByRole("button", { name: "Show" }).click();
    await says(details(page), /Positions 1,500,001 to 1,500,010/);
    await eventually(() => isOnScreen(1_500_001));
    await press(page, "Share");
    await says(page.getByRole("alert"), /a link holds up to 100,000 characters/);
  },
  { fragment: link("dna", "ACGT", "nucel"), viewport: { width: 390, height: 844 } },
);

pageTest("a pasted genome is read whole, and kept out of the editor", async (page) => {
  await page.evaluate((text) => navigator.clipboard.writeText(text), `>pasted\r\n${GENOME.slice(0, 300_000)}`);
  await editor(page).selectText();
  await page.keyboard.press("ControlOrMeta+v");
  await says(page.locator(".size"), /^300,000 bases$/);
  assert.equal(await editor(page).count(), 0);
  await page.reload();
  await says(page.locator(".size"), /^300,000 bases$/);
  await press(page, "Close the file");
  assert.match(await editor(page).inputValue(), /^ATGGTGCATC/);
});
