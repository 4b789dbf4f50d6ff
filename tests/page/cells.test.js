import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { clipboard, drop, openTab, press, tabTo } from "./actions.js";
import { becomes, pageTest, says } from "./harness.js";

const rows = (page) =>
  page
    .locator(".genes .body [role=row]")
    .evaluateAll((found) => found.map((row) => [...row.children].slice(1).map((cell) => cell.textContent.trim())));

const ID = (number) => `ENSG0000000000${number}`;
const TEN_X = {
  "features.tsv": ["ACTB", "CD3D", "LYZ", "NOVEL"]
    .map((symbol, n) => `${ID(n)}\t${symbol}\tGene Expression\n`)
    .join(""),
  "barcodes.tsv": "AAAC-1\nGGGT-1\n",
  "matrix.mtx": "%%MatrixMarket matrix coordinate integer general\n4 2 5\n1 1 40\n2 1 6\n3 1 3\n4 1 1\n3 2 9\n",
};
const json = (entries) => JSON.stringify(Object.fromEntries(entries));
const DICTIONARIES = {
  "token_dictionary_gc104M.json": json(
    ["<pad>", "<mask>", "<cls>", "<eos>", ID(0), ID(1), ID(2)].map((t, id) => [t, id]),
  ),
  "gene_median_dictionary_gc104M.json": json([80, 2, 3].map((median, n) => [ID(n), median])),
  "ensembl_mapping_dict_gc104M.json": json([0, 1, 2].map((n) => [ID(n), ID(n)])),
};

pageTest("the made-up cells need no download, and each model reads them, by keyboard", async (page) => {
  await openTab(page, "Cells");
  await says(page.locator(".size"), /^40 cells, 5,000 genes$/);
  await says(page.getByRole("region", { name: "All cells" }), /The limit is 2,048/);
  assert.match((await rows(page))[0][0], /^(CD3D|CD3E|IL7R) /);

  await tabTo(page.getByRole("radio", { name: "Geneformer V1" }));
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await says(page.locator(".cell-summary"), /^The model sees 1,199 of/);
  await tabTo(page.getByRole("button", { name: /The limit cuts/ }));
  await page.keyboard.press("Enter");
  await says(page.locator(".first-cut"), /^1,200.* cut/);
  await page.getByRole("radio", { name: "Cell2Sentence" }).check();
  await says(page.locator(".genes .body"), /^1(MALAT1|B2M|TMSB4X|EEF1A1|ACTB|RPL13) /);
});

pageTest("10x files and dictionaries give a cell's genes by count over median, and are kept", async (page) => {
  await drop(page, TEN_X);
  await says(page.locator(".size"), /^2 cells, 4 genes$/);
  await says(page.getByRole("alert"), /Geneformer V1 needs its dictionaries.*token_dictionary_gc30M\.pkl/);
  await drop(page, DICTIONARIES);
  const ranked = [
    [`CD3D ${ID(1)}`, "6", "2", "5"],
    [`LYZ ${ID(2)}`, "3", "3", "6"],
    [`ACTB ${ID(0)}`, "40", "80", "4"],
  ];
  await becomes(() => rows(page), ranked);
  await says(page.locator(".cell-summary"), /sees 3 of this cell's 4 genes.*does not know 1, with 2% of its counts/);
  await press(page, "Copy ids");
  await becomes(() => clipboard(page), "[2, 5, 6, 4, 3]");
  await page.getByRole("radio", { name: "Unknown (1)" }).check();
  await becomes(() => rows(page), [[`NOVEL ${ID(3)}`, "1"]]);

  await says(page.getByRole("region", { name: "All cells" }), /the longest 5\./);
  await page.getByLabel("Go to cell").fill("GGGT-1");
  await page.keyboard.press("Enter");
  await says(page.locator(".cell-name"), /^GGGT-1$/);

  for (const [files, cause] of [
    [{ "cut.h5ad": "\x89HDF\r\n" }, /cut\.h5ad/],
    [{ "vocab.json": "version https://git-lfs.github.com/spec/v1\n" }, /Git LFS pointer/],
  ]) {
    await drop(page, files);
    await says(page.locator(".problem"), cause);
  }
  await page.reload();
  await becomes(() => rows(page), [[`LYZ ${ID(2)}`, "9", "3", "6"]]);
});

pageTest("the reader of HDF5 is fetched only for such a file", async (page, { site }) => {
  await openTab(page, "Cells");
  await says(page.locator(".cell-summary"), /The model sees/);
  const before = site.sent.length;
  await drop(page, { "cells.h5ad": readFileSync(new URL("../cells/fixtures/cells.h5ad", import.meta.url)) });
  await says(page.locator(".open-file"), /cells\.h5ad/);
  await page.getByRole("radio", { name: "Cell2Sentence" }).check();
  await says(page.locator(".cell-summary"), /The model sees/);
  assert.ok(site.sent.length > before);
});
