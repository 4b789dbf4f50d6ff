import assert from "node:assert/strict";
import { idsOf, lane, lettersOf, notices, openTab, token, type } from "./actions.js";
import { becomes, pageTest, says } from "./harness.js";

const atoms = (page) => page.locator(".molecules[aria-busy=false] .atom");
const elements = (locator) => locator.evaluateAll((circles) => circles.map(({ dataset }) => dataset.element));

/** For each circle in turn, the tokens that pointing at it lights, and the label that the drawer put under it. */
async function tour(page) {
  const found = [];
  for (const atom of await atoms(page).all()) {
    await atom.hover();
    const label = await atom.evaluate((circle) => {
      const { x, y, width, height } = circle.getBoundingClientRect();
      const isUnder = (box) =>
        box.left < x + width / 2 &&
        box.right > x + width / 2 &&
        box.top < y + height / 2 &&
        box.bottom > y + height / 2;
      const labels = [...circle.closest(".molecule").querySelectorAll(".picture text")];
      return labels.find((text) => isUnder(text.getBoundingClientRect()))?.textContent ?? "";
    });
    found.push([(await lettersOf(lane(page, 1).locator(".lit"))).join(""), /Cl|Br|Na|[NOS]/.exec(label)?.[0] ?? ""]);
  }
  return found;
}

pageTest("atoms and tokens light each other", async (page) => {
  await openTab(page, "Molecule");
  // The atom-map classes are not the atoms' indices, and the hydrogens are not among the heavy atoms.
  await type(page, "[2H][O:3][C@@H]([NH2:1])C(Cl)=[S:2].[Na+]");
  await becomes(() => elements(atoms(page)), ["H", "O", "C", "N", "C", "Cl", "S", "Na"]);
  assert.deepEqual(await tour(page), [
    ["[2H]", ""],
    ["[O:3]", "O"],
    ["[C@@H]", ""],
    ["[NH2:1]", "N"],
    ["C", ""],
    ["Cl", "Cl"],
    ["[S:2]", "S"],
    ["[Na+]", "Na"],
  ]);

  await page.getByRole("option", { name: /^Cl / }).hover();
  await becomes(() => elements(page.locator(".atom.lit")), ["Cl"]);
  await page.getByRole("option", { name: /^= / }).hover();
  await becomes(() => elements(page.locator(".atom.lit")), []);
});

pageTest("a reaction is drawn in its three parts, and so is a molecule in tagged text", async (page) => {
  await openTab(page, "Molecule");
  await type(page, "CBr.N>O>CN");
  await becomes(() => elements(atoms(page)), ["C", "Br", "N", "O", "C", "N"]);
  assert.deepEqual(await elements(page.locator(".arrow .atom")), ["O"]);
  await token(page, 1, 9).hover();
  await becomes(() => elements(page.locator(".side").last().locator(".lit")), ["N"]);
  assert.equal(await page.locator(".atom.lit").count(), 1);

  await type(page, "CS >> CF");
  await becomes(() => elements(atoms(page)), ["C", "S", "C", "F"]);

  await openTab(page, "Tagged text");
  await type(page, "NO <mol>OCCS</mol>");
  await becomes(() => elements(atoms(page)), ["O", "C", "C", "S"]);
  assert.deepEqual(await tour(page), [
    ["O", "O"],
    ["C", ""],
    ["C", ""],
    ["S", "S"],
  ]);
});

pageTest("a SMILES that cannot be drawn says why, and is still tokenized", async (page) => {
  await openTab(page, "Molecule");
  const places = { C1CC: 2, "C==C": 2, "CC()C": 3, "(C)CC": 1, C11: 3, "C[Xx]C": 2 };
  for (const [smiles, position] of Object.entries(places)) {
    await type(page, smiles);
    await says(page.locator(".size"), new RegExp(`^${smiles.length} `));
    await says(page.locator(".molecules"), new RegExp(`^Not drawn: .* position ${position} `));
    await says(notices(page), new RegExp(`^Not valid".*" at position ${position} `));
    assert.ok((await idsOf(page, 1)).length > 2);
  }
});

pageTest("tagged molecules past those that are drawn are counted", async (page) => {
  await openTab(page, "Tagged text");
  await type(page, "<mol>CO</mol> ".repeat(8));
  await says(page.locator(".molecules"), /Not drawn: 2 more molecules/);
});
