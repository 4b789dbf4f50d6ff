import assert from "node:assert/strict";
import axe from "axe-core";
import { details, drop, idsOf, lane, lettersOf, link, openTab, press } from "./actions.js";
import { becomes, pageTest, says } from "./harness.js";

const VIEWS = {
  "overlapping windows and a notice": (page) => press(page, "One N"),
  "a file's records and a wrong file": async (page) => {
    await drop(page, { "a.fa": `>a\n${"MKUTEYL".repeat(160)}\n`.repeat(11) });
    await press(page, "Show");
    await drop(page, { "b.csv": "a,b\nx y,z\n" });
    await page.getByRole("alert").waitFor();
  },
  "a molecule and a waiting model": async (page) => {
    await openTab(page, "Molecule");
    await press(page, "A salt");
    await page.locator(".atom").first().waitFor();
  },
  "expression values": async (page) => {
    await openTab(page, "Expression");
    await press(page, "No logarithm");
  },
  "the dialog": (page) => press(page, "Add a tokenizer"),
};

for (const [colorScheme, width] of [
  ["light", 1440],
  ["dark", 390],
]) {
  pageTest(
    `axe finds nothing serious, and nothing spills sideways: ${colorScheme}, ${width} px`,
    async (page) => {
      await page.evaluate(axe.source);
      for (const [name, show] of Object.entries(VIEWS)) {
        await show(page);
        await page.locator("[data-busy=false]").waitFor({ state: "attached" });
        const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
        const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
        assert.deepEqual(
          serious.flatMap(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
          [],
          name,
        );
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
      }
    },
    { colorScheme, viewport: { width, height: 800 } },
  );
}

pageTest("the theme follows the system until it is switched", async (page) => {
  const isDark = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)) < 128);
  assert.equal(await isDark(), false);
  await page.emulateMedia({ colorScheme: "dark" });
  assert.equal(await isDark(), true);
  await press(page, "Switch between light and dark");
  assert.equal(await isDark(), false);
});

pageTest(
  "the keyboard alone reaches the tabs, the editor, the tokens and the genes",
  async (page) => {
    async function tabTo(selector, key = "Tab") {
      for (
        let presses = 0;
        !(await page.evaluate((selector) => document.activeElement.matches(selector), selector));
        presses++
      ) {
        assert.ok(presses < 40, `${selector} cannot be reached`);
        await page.keyboard.press(key);
      }
    }
    const focused = () =>
      page.evaluate(
        () => document.getElementById(document.activeElement.getAttribute("aria-activedescendant"))?.ariaLabel,
      );

    await tabTo("textarea");
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.type("ACGTAC");
    await becomes(() => idsOf(page, 2), [2, 11, 12, 13, 14, 11, 12]);
    await tabTo(".tokens");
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

    await tabTo("[role=tab]", "Shift+Tab");
    await page.keyboard.press("ArrowLeft");
    await page.locator(".genes").waitFor();
    await tabTo(".genes");
    await page.keyboard.press("End");
    await says(page.locator(".genes .lit"), /Whole Blood/);

    await tabTo(".add", "Shift+Tab");
    await page.keyboard.press("Enter");
    await tabTo(".offers button");
    await page.keyboard.press("Enter");
    await becomes(() => page.locator(".histogram").count(), 2);
    assert.ok(await page.evaluate(() => document.activeElement.matches(".add")));
  },
  { fragment: link("dna", "A", "nucleotide-transformer-v2", "nucel") },
);
