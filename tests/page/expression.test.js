import assert from "node:assert/strict";
import { drop, goTo, link, notices, openTab, pick, press, type } from "./actions.js";
import { becomes, pageTest, says } from "./harness.js";

const rows = (page, selector = "[role=row]") =>
  page
    .locator(`.genes .body ${selector}`)
    .evaluateAll((found) => found.map((row) => [...row.children].slice(1, -1).map((cell) => cell.textContent.trim())));
const bars = (page) =>
  page
    .locator(".bin")
    .evaluateAll((bins) =>
      Object.fromEntries(bins.map(({ dataset }, id) => [id, Number(dataset.count)]).filter(([, count]) => count > 0)),
    );

// BulkRNABert's edges are 5.5472 / 63 = 0.08805 apart, so 1 is in bin 12, log10(2) in bin 4, and log10(100) in bin 23.
const TABLE = "gene\tTPM\nTP53\t0\nACTB\t1\nALB\t99\nINS\t99\n";

pageTest(
  "the histogram and the table follow the unit, and light each other",
  async (page) => {
    await becomes(() => bars(page), { 0: 1, 12: 1, 64: 2 });
    assert.deepEqual((await rows(page))[2], ["ALB", "99", "64 (out of range)"]);
    await says(notices(page), /99 is at or over the top bin edge, 5\.54718, and is read as <pad>/);
    await says(page.locator(".histogram text"), /\n5\.55\n/);

    await page.getByRole("radio", { name: "TPM" }).check();
    await becomes(
      () => rows(page),
      [
        ["TP53", "0", "0"],
        ["ACTB", "1", "4"],
        ["ALB", "99", "23"],
        ["INS", "99", "23"],
      ],
    );
    assert.deepEqual(await bars(page), { 0: 1, 4: 1, 23: 2 });
    await says(page.locator(".histogram text"), /\n353,000\n/);

    await says(page.getByRole("row", { name: /ALB/ }), /85\.52 to 105$/);

    await page.locator(".bin").nth(23).hover();
    await becomes(
      () => rows(page, ".lit"),
      [
        ["ALB", "99", "23"],
        ["INS", "99", "23"],
      ],
    );
    await says(page.locator("figcaption"), /Id 23, 85\.52 to 105: 2 values/);
    await page.getByRole("gridcell", { name: "ACTB" }).hover();
    await says(page.locator("figcaption"), /Id 4, .*: 1 value$/);

    await page.getByRole("radio", { name: "As given" }).check();
    await becomes(() => bars(page), { 0: 1, 12: 1, 64: 2 });
  },
  { fragment: link("expression", TABLE, "bulkrnabert") },
);

pageTest(
  "bare numbers are values, and lines with decimal commas are not misread",
  async (page) => {
    for (const text of ["0 1 2.5", "[0, 1, 2.5]", "0,1,2.5", "0\n1\n2.5\n"]) {
      await type(page, "7");
      await becomes(() => rows(page).then(({ length }) => length), 1);
      await type(page, text);
      await becomes(async () => (await rows(page)).map(([, value]) => value), ["0", "1", "2.5"]);
    }
    await type(page, "0 3");
    await press(page, "Read as TPM");
    // log10(4) is 0.602, and the edges are 1 / 63 apart.
    await says(page.locator(".id-list"), /^0 38 $/);
    await type(page, "0,5\n1,5\n");
    await says(notices(page), /Cannot be read/);
  },
  { fragment: link("expression", "", "binned") },
);

/** BulkRNABert takes only its own genes, unless the table is read as typed. */
async function readAsTpm(page) {
  await press(page, "Read as typed");
  await page.getByRole("radio", { name: "TPM" }).check();
}

pageTest("the unit is told from each table's values, and never taken from the last one", async (page) => {
  // These sum to a million.
  const tpm = Array.from({ length: 10_000 }, (_, gene) => (gene === 0 ? 99 : (1e6 - 99) / 9999));
  const table = (values) => `gene_id,liver\n${values.map((value, gene) => `G${gene},${value}\n`).join("")}`;
  await openTab(page, "Expression");
  await pick(page, "BulkRNABert (TCGA)", "binned");
  await page.getByLabel(/^maxValue/).selectOption("5");
  for (const [name, values, unit] of [
    ["log.csv", tpm.map((value) => Math.log10(1 + value)), "As given"],
    ["tpm.csv", tpm, "TPM"],
  ]) {
    await drop(page, { [name]: table(values) });
    await becomes(() => page.getByRole("radio", { name: unit }).isChecked(), true);
    // log10(100) is 2, and the edges are 5 / 63 apart.
    await becomes(async () => (await rows(page))[0], ["G0", String(values[0]), "26"]);
  }
});

pageTest("a table opens on its samples, a gene list orders it, and a gene can be found", async (page) => {
  const gene = (number) => `ENSG${String(number).padStart(11, "0")}`;
  const lines = Array.from({ length: 5000 }, (_, number) => `${gene(number)}.2,${number},1\n`);
  await drop(page, { "counts.csv": `gene_id,liver,lung\n${lines.join("")}` });
  await says(page.locator(".records"), /1 of 2/);
  await says(notices(page), /Cannot be tokenized/);
  await readAsTpm(page);
  await goTo(page, gene(4321));
  await becomes(
    async () => (await rows(page, ".lit")).map(([name, value]) => [name, value]),
    [[`${gene(4321)}.2`, "4321"]],
  );
  assert.ok((await rows(page)).length < 20);

  await drop(page, { "genes.txt": [99, 7777, 1].map(gene).join("\r\n") });
  await becomes(
    () => rows(page),
    [
      [gene(99), "99", "23"],
      [gene(7777), "missing", "0"],
      [gene(1), "1", "4"],
    ],
  );
  await says(notices(page), /1 missing geneENSG00000007777 is on the list but not in the table/);
  await press(page, "Next sample");
  await becomes(async () => (await rows(page))[0], [gene(99), "1", "4"]);
});

pageTest("a table and its gene list can be dropped together, and a gene is found by any of its ids", async (page) => {
  const table = "gene_id\tgene_name\tliver\nENSG00000141510.17\tTP53\t1\nENSG00000163631.3\tALB\t99\n";
  await drop(page, {
    "genes.txt": "ENSG00000163631\nENSG00000000001\nENSG00000141510\nENSG00000000002\n",
    "tpm.tsv": table,
  });
  await readAsTpm(page);
  await says(page.locator(".id-list"), /^23 0 4 0 $/);
  await says(notices(page).locator("pre"), /^ENSG00000000001\nENSG00000000002$/);
  for (const [typed, gene] of [
    ["tp53", /141510/],
    ["ENSG00000163631.3", /163631/],
    ["ENSG00000000002", /missing/],
  ]) {
    await goTo(page, typed);
    await says(page.locator(".genes .lit"), gene);
  }
  await goTo(page, "p53");
  await says(page.locator(".go-to"), /There is no such gene\. Near names: TP53\./);
  await press(page, "Share");
  await says(page.getByRole("dialog"), /leaves out the marks on 2 missing genes.* and the genes' other names/);
});

pageTest(
  "a gene list that the table cannot be put in the order of is refused by name, and the good one stays",
  async (page) => {
    await drop(page, { "tpm.tsv": TABLE, "genes.txt": "ALB\nTP53\nACTB\nINS\n" });
    await says(page.locator(".editor"), /In the order of/);
    await page.getByRole("radio", { name: "TPM" }).check();
    await says(page.locator(".id-list"), /^26 0 4 26 $/);
    for (const [list, cause] of [
      ["ENSG00000000003\nENSG00000000005\nENSG00000000419\nENSG0000", /^other\.txt: .*is cut/],
      ["BRCA1\nBRCA2\nEGFR\n", /^other\.txt: .*none of the genes/],
    ]) {
      await drop(page, { "other.txt": list });
      await says(page.getByRole("alert"), cause);
      assert.deepEqual(
        (await rows(page)).map(([gene]) => gene),
        ["ALB", "TP53", "ACTB", "INS"],
      );
    }
  },
  { fragment: link("expression", "", "binned,maxValue:5") },
);

pageTest(
  "counts are turned into TPM by their genes' lengths, and are shared as that",
  async (page) => {
    await page.getByRole("radio", { name: "Counts" }).check();
    await says(notices(page), /Counts and FPKM need a table with each gene's length/);

    await drop(page, {
      "counts.tsv":
        "Geneid\tChr\tStart\tEnd\tStrand\tLength\tliver\nTP53\t1\t1\t9\t+\t1000\t1\nALB\t1\t1\t9\t+\t2000\t18\n",
    });
    await says(page.locator(".open-file"), /counts\.tsv/);
    const figuresOf = async (window) => (await rows(window)).map((row) => row.slice(1));
    // 1 and 9 reads for each kilobase; log10(1 + TPM) is 5 and 5.95, and the edges are 10 / 63 apart.
    const tpm = [
      ["100000", "32"],
      ["900000", "38"],
    ];
    await becomes(() => figuresOf(page), tpm);
    await press(page, "Share");
    const other = await page.context().newPage();
    await other.goto(page.url());
    await becomes(() => figuresOf(other), tpm);
  },
  { fragment: link("expression", "1 9", "binned,maxValue:10") },
);
