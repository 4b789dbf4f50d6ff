import assert from "node:assert/strict";
import axe from "axe-core";
import { details, drop, idsOf, lane, lettersOf, link, openTab, press, settled, tabTo } from "./actions.js";
import { becomes, pageTest, says } from "./harness.js";

const VIEWS = {
  "overlapping windows and a notice": (page) => press(page, "One N"),
  "a file's records and a wrong file": async (page) => {
    await drop(page, { "a.fa": `>a\n${"MKUTEYL".repeat(160)}\n`.repeat(11) });
    await says(page.locator(".filters"), /Too long 11/);
    await press(page, "Show");
    await drop(page, { "b.csv": "a,b\nx y,z\n" });
    await page.getByRole("alert").waitFor();
  },
  "all the records": async (page) => {
    await openTab(page, "All records");
    await page.locator(".survey [role=img]").waitFor();
  },
  "the table of models": async (page) => {
    await openTab(page, "All models");
    await page.locator("table[aria-busy=false]").waitFor();
  },
  "a variant": async (page) => {
    await openTab(page, "Change");
    await page.getByLabel("Variant").fill("K2J");
    await page.locator("mark.chip").first().waitFor();
  },
  "a molecule and a waiting model": async (page) => {
    await openTab(page, "Tokens");
    await openTab(page, "Molecule");
    await press(page, "A salt");
    await page.locator(".atom").first().waitFor();
  },
  "expression values": async (page) => {
    await openTab(page, "Expression");
    await press(page, "No logarithm");
  },
  cells: async (page) => {
    await openTab(page, "Cells");
    await page.locator(".histogram").waitFor();
  },
  "a trained tokenizer": async (page) => {
    await openTab(page, "Train");
    await press(page, "Use a made-up genome");
    await page.getByLabel("Vocabulary size").selectOption("64");
    await press(page, "Start training");
    await page.locator("table[aria-busy=false]").waitFor();
  },
  "the dialog": async (page) => {
    await openTab(page, "DNA");
    await press(page, "Add a tokenizer");
  },
};

for (const [colorScheme, width] of [
  ["light", 1440],
  ["dark", 390],
]) {
  pageTest(
    `axe finds nothing, and nothing spills sideways: ${colorScheme}, ${width} px`,
    async (page) => {
      await page.evaluate(axe.source);
      for (const [name, show] of Object.entries(VIEWS)) {
        await show(page);
        await settled(page);
        const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
        assert.deepEqual(
          violations.flatMap(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
          [],
          name,
        );
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
      }
    },
    { colorScheme, viewport: { width, height: 800 } },
  );
}

pageTest("the theme follows the system until it is switched, and that is remembered", async (page) => {
  const isDark = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)) < 128);
  assert.equal(await isDark(), false);
  await page.emulateMedia({ colorScheme: "dark" });
  assert.equal(await isDark(), true);
  await press(page, "Switch between light and dark");
  assert.equal(await isDark(), false);
  await page.reload();
  await page.locator(".results").waitFor();
  assert.equal(await isDark(), false);
});

pageTest(
  "the keyboard alone reaches the tabs, the editor, the tokens and the genes",
  async (page) => {
    const focused = () =>
      page.evaluate(
        () => document.getElementById(document.activeElement.getAttribute("aria-activedescendant"))?.ariaLabel,
      );

    await tabTo(page.locator("textarea"));
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.type("ACGTAC");
    await becomes(() => idsOf(page, 2), [2, 11, 12, 13, 14, 11, 12]);
    await tabTo(page.locator(".tokens"));
    await says(details(page), /Positions 1 to 6/);
    assert.deepEqual(await lettersOf(lane(page, 2).locator(".lit")), [..."ACGTAC"]);
    const steps = {
      ArrowDown: "T 14, position 4",
      ArrowRight: "A 11, position 5",
      End: "C 12, position 6",
      Home: "[CLS] 2, at the start, special",
    };
    for (const [key, label] of Object.entries(steps)) {
      await page.keyboard.press(key);
      await becomes(focused, label);
    }

    await tabTo(page.locator("#kind-dna"), "Shift+Tab");
    for (let step = 0; step < 4; step++) await page.keyboard.press("ArrowRight");
    await page.locator(".genes").waitFor();
    await tabTo(page.locator(".genes"));
    await page.keyboard.press("End");
    await says(page.locator(".genes .lit"), /Whole Blood/);

    await tabTo(page.locator(".add"), "Shift+Tab");
    await page.keyboard.press("Enter");
    await tabTo(page.getByRole("button", { name: /^Binned values/ }), "ArrowDown");
    await page.keyboard.press("Enter");
    await becomes(() => page.locator(".histogram").count(), 2);
    assert.ok(await page.evaluate(() => document.activeElement.matches(".add")));
  },
  { fragment: link("dna", "A", "nucleotide-transformer-v2", "nucel") },
);

pageTest(
  "at 1280 × 800 the input, the tokens and the first notice are in view",
  async (page) => {
    const areInView = async (...selectors) => {
      for (const selector of selectors) {
        const { y, height } = await page.locator(selector).first().boundingBox();
        assert.ok(y >= 0 && y + height <= 800, selector);
      }
    };
    await press(page, "One N");
    // The tiles of the example before it go when this one's come.
    await says(page.locator(".notices .notice").first(), /positions 15 to 25/);
    await settled(page);
    await areInView("textarea", ".tile", ".notices .notice");
    await drop(page, { "a.fa": `>a\n${"MKJTEYL".repeat(160)}\n`.repeat(50) });
    await says(page.locator(".filters"), /Too long 50/);
    await settled(page);
    await areInView(".open-file", ".tile", ".notices .notice");
  },
  { viewport: { width: 1280, height: 800 } },
);
