import assert from "node:assert/strict";
import { loadQuietly } from "../support/fixtures.js";
import {
  card,
  details,
  editor,
  figures,
  goTo,
  idsOf,
  lane,
  lettersOf,
  link,
  notices,
  openTab,
  pick,
  press,
  settled,
  token,
  type,
} from "./actions.js";
import { becomes, eventually, pageTest, says } from "./harness.js";

const encode = async (name, text, options) => [...(await loadQuietly(name, options)).encode(text)];
const styleOf = (locator, name) => locator.evaluate((element, name) => getComputedStyle(element)[name], name);

pageTest("each kind of input opens on an example that is tokenized, and has more", async (page) => {
  const presets = {
    "DNA or RNA": "nucleotide-transformer-v2",
    Protein: "esm2",
    Molecule: "smiles",
    "Tagged text": "tagged-text",
  };
  const listed = async () => (await page.locator(".id-list span").allTextContents()).map(Number);
  for (const [tab, preset] of Object.entries(presets)) {
    await openTab(page, tab);
    await becomes(listed, await encode(preset, await editor(page).inputValue()));
    assert.ok((await idsOf(page, 1)).length > 20);
    assert.equal(/no published model/.test(await card(page, 1).textContent()), /smiles|tagged/.test(preset));
  }
  await openTab(page, "Expression");
  await says(page.getByRole("row").nth(1), /AGT.*7\.877/);

  for (const tab of [...Object.keys(presets), "Expression"]) {
    await openTab(page, tab);
    const examples = await page.getByRole("group", { name: "Examples" }).getByRole("button").allTextContents();
    assert.ok(examples.length >= 3);
    for (const title of examples) {
      await press(page, title);
      await says(page.locator("[aria-pressed=true]"), new RegExp(`^${title}$`));
      await settled(page);
      assert.equal((await page.locator(".tile, .bin-id").count()) > 0, title !== "A bad tag", title);
    }
  }
});

pageTest("tokens follow typing, and an example does not destroy what was typed", async (page) => {
  await openTab(page, "Protein");
  await type(page, "");
  await says(page.locator(".results"), /Type or paste/);
  await editor(page).pressSequentially("MKTAYIAKQR");
  await becomes(() => idsOf(page, 1), [0, 20, 15, 11, 5, 19, 12, 5, 15, 16, 10, 2]);
  await press(page, "Too long");
  await press(page, "GFP");
  await page.getByRole("group", { name: "Your earlier work" }).getByRole("button").click();
  assert.equal(await editor(page).inputValue(), "MKTAYIAKQR");
});

pageTest(
  "three tokenizers line up under a ruler that counts from 1, and light each other",
  async (page) => {
    assert.deepEqual(await page.locator(".ruler span").allTextContents(), ["1", "10"]);
    const middle = async (locator) => locator.boundingBox().then(({ x, width }) => x + width / 2);
    assert.ok(Math.abs((await middle(page.locator(".ruler span").last())) - (await middle(token(page, 2, 10)))) < 1);
    // Bases 7 to 12 are one 6-mer, six single bases, and DNABERT's seventh window.
    const [kmer, first, last, window] = await Promise.all(
      [token(page, 1, 2), token(page, 2, 7), token(page, 2, 12), token(page, 3, 7)].map((each) => each.boundingBox()),
    );
    for (const edges of [
      [first.x, last.x + last.width],
      [window.x, window.x + window.width],
    ])
      assert.ok(Math.abs(edges[0] - kmer.x) + Math.abs(edges[1] - kmer.x - kmer.width) < 1);
    assert.deepEqual(await idsOf(page, 3), await encode("dnabert", "ACGTACGGTTCA"));

    assert.deepEqual(await figures(page, 1), ["3", "4.00", "<1%"]);
    assert.deepEqual(await figures(page, 3), ["9", "1.33", "1%"]);

    await token(page, 1, 2).hover();
    const [, , id] = await encode("nucleotide-transformer-v2", "ACGTACGGTTCA");
    await says(details(page), new RegExp(`Positions 7 to 12GGTTCA1 GGTTCA id ${id}index 2`));
    assert.deepEqual(await lettersOf(lane(page, 2).locator(".lit")), [..."GGTTCA"]);
    assert.equal(await lane(page, 3).locator(".token.lit").count(), 6);
    assert.deepEqual(await page.locator(".id-list .lit").allTextContents(), [String(id)]);
    await page.locator(".id-list span").nth(1).hover();
    await becomes(() => lettersOf(lane(page, 1).locator(".lit")), ["ACGTAC"]);

    await card(page, 2).getByLabel(/^k/).selectOption("3");
    await becomes(() => idsOf(page, 2), await encode("nucel", "ACGTACGGTTCA", { k: 3 }));
    await pick(page, "Add a tokenizer", "omnigenome");
    await becomes(() => idsOf(page, 3), await encode("omnigenome", "ACGTACGGTTCA"));
    assert.equal(await page.locator(".card").count(), 3);
    await press(page, "Remove tokenizer 1");
    await becomes(() => idsOf(page, 2), await encode("omnigenome", "ACGTACGGTTCA"));
  },
  { fragment: link("dna", "ACGTACGGTTCA", "nucleotide-transformer-v2", "nucel", "dnabert") },
);

pageTest("the view follows an edit in a long sequence, and keeps its place when the ids are hidden", async (page) => {
  await type(page, "ACGT".repeat(2500));
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.press("N");
  await says(token(page, 2, 10_001), /^N 1$/);
  await goTo(page, 5000);
  await page.getByRole("checkbox", { name: "Ids" }).uncheck();
  await says(token(page, 2, 5000), /^T$/);
});

pageTest("the place where a model stops reading is marked", async (page) => {
  await openTab(page, "Protein");
  await press(page, "Too long");
  await says(notices(page), /1,275 of 1,024 tokens; the model sees residues 1 to 1,022\.Cut to the limitShow$/);
  assert.equal((await figures(page, 1))[2], "125%");
  await press(page, "Show");
  const [mark, last] = [await page.locator(".context-mark").boundingBox(), await token(page, 1, 1022).boundingBox()];
  assert.ok(Math.abs(mark.x - last.x - last.width) < 3 && Math.abs(mark.y - last.y) < 6);
  await says(details(page), /Position 1,023.*beyond the context/);
});

pageTest("colours go by token, by base, by class of residue and by tag", async (page) => {
  /** For each token, the index of the first that has its colour. */
  async function pattern(count) {
    const colours = await Promise.all(
      Array.from({ length: count }, (_, i) => styleOf(token(page, 1, i + 1), "backgroundColor")),
    );
    return colours.map((colour) => colours.indexOf(colour));
  }
  await openTab(page, "Protein");
  await type(page, "KRDEK");
  await becomes(() => pattern(5), [0, 0, 2, 2, 0]);
  await page.getByRole("radio", { name: "Token" }).check();
  await becomes(() => pattern(5), [0, 1, 2, 3, 0]);

  await openTab(page, "Tagged text");
  await type(page, "C<mol>CO</mol><protein>C</protein>.");
  await becomes(() => pattern(9), [0, 1, 1, 1, 1, 5, 5, 5, 0]);

  await openTab(page, "DNA");
  await type(page, "AACGTT");
  await page.getByRole("radio", { name: "Base" }).check();
  await eventually(async () => {
    const bands = (await styleOf(token(page, 1, 1), "backgroundImage")).match(/oklch\([^)]*\)/g);
    const singles = await Promise.all([1, 3, 4, 5].map((index) => styleOf(token(page, 2, index), "backgroundColor")));
    assert.deepEqual([...new Set(bands)], singles);
  });
});

pageTest(
  "special, unknown and replaced tokens differ from the rest in more than colour",
  async (page) => {
    const shapes = [];
    for (const index of [0, 1, 2, 3]) {
      const names = ["borderRadius", "textDecorationLine", "backgroundImage"];
      const [radius, line, image] = await Promise.all(names.map((name) => styleOf(token(page, 1, index), name)));
      shapes.push([radius, line, image === "none"].join());
    }
    assert.equal(new Set(shapes).size, 4);
    assert.match(await token(page, 1, 2).getAttribute("aria-label"), /^U \d+, token X, position 2, replaced$/);
    assert.match(await token(page, 1, 3).getAttribute("aria-label"), /^a 1, token \[UNK\], position 3, unknown$/);
  },
  { fragment: link("protein", "MUa", "protbert") + "&verbatim=1" },
);

pageTest("every byte of a character has its own token, and lines stay lines", async (page) => {
  await openTab(page, "Tagged text");
  await type(page, "β🧬\nx");
  await becomes(() => idsOf(page, 1), await encode("tagged-text", "β🧬\nx"));
  const boxes = await Promise.all([1, 2, 3, 4, 5, 6, 7, 8].map((index) => token(page, 1, index).boundingBox()));
  const next = boxes.pop();
  boxes.slice(1).forEach(({ x }, order) => assert.ok(x >= boxes[order].x + boxes[order].width));
  assert.ok(next.y > boxes[0].y);
});

pageTest("Go to wins over a pointer that rests on the tokens", async (page) => {
  await type(page, "ACGT".repeat(2500));
  await goTo(page, 1);
  await token(page, 2, 5).hover();
  await goTo(page, 7001);
  await token(page, 2, 7001).waitFor();
  // The browser tells of the element that came under the pointer only after a layout.
  await page.waitForTimeout(300);
  assert.match(await details(page).textContent(), /^Position 7,001/);
});
