import assert from "node:assert/strict";
import { loadQuietly } from "../support/fixtures.js";
import { details, editor, idsOf, link, notices, openTab, press, type } from "./actions.js";
import { becomes, pageTest, says } from "./harness.js";

const NT = "nucleotide-transformer-v2";
const nt = await loadQuietly(NT);

pageTest(
  "a notice is in plain words, leads to each place, and one click cleans",
  async (page) => {
    await says(notices(page), /"acgtac" at positions 7 to 12: lower-case letters are unknown to this model\.Clean/);
    await press(page, "Next place");
    await says(notices(page), /"tt" at positions 19 to 20.*2 of 2/);
    await says(details(page), /Positions 19 to 20/);
    await press(page, "Clean the sequence");
    await becomes(() => idsOf(page, 1), [...nt.encode("ACGTACACGTACGGGGGGTT")]);
    assert.equal(await notices(page).count(), 0);
    assert.equal(await editor(page).inputValue(), "ACGTACacgtacGGGGGGtt");

    await page.getByRole("checkbox", { name: /Clean/ }).uncheck();
    await type(page, "ACGT?");
    await says(notices(page), /"\?" at position 5/);
    assert.equal(await page.getByRole("button", { name: "Clean the sequence" }).count(), 0);
  },
  { fragment: link("dna", "ACGTACacgtacGGGGGGtt", NT) },
);

pageTest(
  "a line end that changes the k-mers is pointed out, and one that does not is not",
  async (page) => {
    await says(notices(page), /Split by white space/);
    await type(page, "ACGTAC\nGTACGT");
    await becomes(() => notices(page).count(), 0);
    await type(page, "ACGT\nACGTACGT");
    await press(page, "Clean the sequence");
    await becomes(() => idsOf(page, 1), [...nt.encode("ACGTACGTACGT")]);
  },
  { fragment: link("dna", "ACGT\nACGTACGT", NT) },
);

pageTest("pasted FASTA loses its header and line ends, and has its records", async (page) => {
  await type(page, ">first one\nACGT\nacgtAC\n>second\nTTTTTTT\n");
  await becomes(() => idsOf(page, 1), [...nt.encode("ACGTACGTAC")]);
  assert.equal(await notices(page).count(), 0);
  await page.getByRole("listbox", { name: "Records" }).selectOption({ label: "second" });
  await becomes(() => idsOf(page, 1), [...nt.encode("TTTTTTT")]);

  await type(page, "@read\nACGT\n+\nII\n");
  await says(notices(page), /Cannot be read.*record 1.*quality/);
  assert.equal(await editor(page).inputValue(), "@read\nACGT\n+\nII\n");
});

pageTest("a bad tag gets a message that leads to it, and the text stays", async (page) => {
  await openTab(page, "Tagged text");
  await type(page, "Is <mol>CCO</dna> toxic?");
  await says(notices(page), /<mol> is closed by <\/dna> at position 12\./);
  await press(page, "Show in the text");
  await page.keyboard.type("</mol>");
  assert.equal(await editor(page).inputValue(), "Is <mol>CCO</mol> toxic?");
  await becomes(() => idsOf(page, 1), [...(await loadQuietly("tagged-text")).encode("Is <mol>CCO</mol> toxic?")]);
});
