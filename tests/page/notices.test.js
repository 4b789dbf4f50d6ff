import assert from "node:assert/strict";
import { loadQuietly } from "../support/fixtures.js";
import { details, editor, figures, goTo, idsOf, link, notices, openTab, press, type } from "./actions.js";
import { becomes, pageTest, says } from "./harness.js";

const NT = "nucleotide-transformer-v2";
const nt = await loadQuietly(NT);

pageTest(
  "input with one meaning is read as meant, and as typed it has notices that lead to each place",
  async (page) => {
    const meant = [...nt.encode("ACGTACACGTACGGGGGGTT")];
    await becomes(() => idsOf(page, 1), meant);
    await says(page.locator(".how-read"), /case/);
    assert.equal(await notices(page).count(), 0);

    await page.getByLabel("Read as typed").check();
    await says(notices(page), /"acgtac" at positions 7 to 12: lower-case letters are unknown to this model\.Clean/);
    await press(page, "Next place");
    await says(notices(page), /"tt" at positions 19 to 20.*2 of 2/);
    await says(details(page), /Positions 19 to 20/);
    await press(page, "Clean the sequence");
    await becomes(() => idsOf(page, 1), meant);
    await says(details(page), /Positions 19 to 20/);
    assert.equal(await notices(page).count(), 0);
    assert.equal(await editor(page).inputValue(), "ACGTACacgtacGGGGGGtt");

    await page.getByRole("checkbox", { name: /Clean/ }).click();
    await type(page, "ACGT?");
    await says(notices(page), /"\?" at position 5/);
    assert.equal(await page.getByRole("button", { name: "Clean the sequence" }).count(), 0);
  },
  { fragment: link("dna", "ACGTACacgtacGGGGGGtt", NT) },
);

pageTest(
  "input whose meaning is in doubt gets no ids until a control settles it",
  async (page) => {
    await says(notices(page), /^Cannot be tokenized.*Digits.*at position 4/);
    assert.equal(await page.locator(".tile").count(), 0);
    await press(page, "Clean the sequence");
    await becomes(() => idsOf(page, 1), [0, 20, 15, 11, 5, 19, 2]);

    await openTab(page, "DNA");
    await type(page, "MKWVTFISLLFLFSSAYS");
    await says(notices(page), /1 Nucleotide Transformer v22 NucELThis is protein, and the model reads DNA/);
    await press(page, "Read as typed");
    await page.locator(".tile.unknown").first().waitFor();
  },
  { fragment: link("protein", "MKT12AY", "esm2") },
);

pageTest(
  "a model's own refusal has the button for its fix",
  async (page) => {
    await says(notices(page), /^Cannot be tokenized/);
    await press(page, "Clean the sequence");
    await becomes(() => idsOf(page, 1), [...(await loadQuietly("tape")).encode("MKTAY")]);
  },
  { fragment: link("protein", "MKT1AY", "tape") },
);

pageTest("a wrapped and numbered paste is counted in residues, and can be read as typed", async (page) => {
  await openTab(page, "Protein");
  const lines = Array.from({ length: 24 }, (_, line) => `${60 * line + 1} ${"ACDEFGHIKL ".repeat(6)}\n`);
  await type(page, `ORIGIN\n${lines.join("")}//\n`);
  await says(page.locator(".size"), /^1,440 residues$/);
  await says(page.locator(".how-read"), /Left out: white space, 24 numbers, the ORIGIN line and the \/\/ line/);
  await says(notices(page), /^Too long.*1,442 of 1,024 tokens; the model sees residues 1 to 1,022/);
  await goTo(page, 1022);
  await says(details(page), /Position 1,022C.*index 1,022/);

  await press(page, "Cut to the limit");
  await becomes(async () => (await figures(page, 1))[0], "1,024");
  await becomes(() => page.evaluate(() => document.activeElement.parentElement.textContent), "Cut to the limit");
  await page.keyboard.press("Space");
  await page.getByLabel("Read as typed").check();
  await says(page.locator(".size"), /characters$/);
  await says(notices(page), /Unknown/);
});

pageTest("pasted FASTA loses its header and line ends, and has its records", async (page) => {
  await type(page, ">first one\nACGT\nacgtAC\n>second\nTTTTTTT\n");
  await becomes(() => idsOf(page, 1), [...nt.encode("ACGTACGTAC")]);
  assert.equal(await notices(page).count(), 0);
  await page.getByRole("option", { name: /^second/ }).click();
  await becomes(() => idsOf(page, 1), [...nt.encode("TTTTTTT")]);

  await type(page, ">numbered\n   1 ACGTAC GTAC\n  11 GG\n");
  await becomes(() => idsOf(page, 1), [...nt.encode("ACGTACGTACGG")]);
  await type(page, "LOCUS       X1  8 bp    DNA     linear\nORIGIN\n        1 ggccaatt\n");
  await becomes(() => idsOf(page, 1), [...nt.encode("GGCCAATT")]);

  await type(page, "@read\nACGT\n+\nII\n");
  await says(notices(page), /Cannot be read.*record 1.*quality/);
  assert.equal(await editor(page).inputValue(), "@read\nACGT\n+\nII\n");
});

pageTest("a bad tag gets a message that leads to it, and the text stays", async (page) => {
  await openTab(page, "Tagged text");
  await type(page, `${"Prose.\n".repeat(50)}<protien>MK`);
  await editor(page).evaluate((element) => (element.scrollTop = 0));
  await says(notices(page), /<protien> is not one of this model's tags/);
  await press(page, "Show");
  await becomes(() => editor(page).evaluate((element) => element.scrollTop > 500), true);

  await type(page, "Is <mol>CCO</dna> toxic?");
  await says(notices(page), /<mol> is closed by <\/dna> at position 12\./);
  await press(page, "Show in the text");
  await becomes(() => editor(page).evaluate((element) => element === document.activeElement), true);
  await page.keyboard.type("</mol>");
  assert.equal(await editor(page).inputValue(), "Is <mol>CCO</mol> toxic?");
  await becomes(() => idsOf(page, 1), [...(await loadQuietly("tagged-text")).encode("Is <mol>CCO</mol> toxic?")]);
});
