// What a user does on the page, and what they see.
import { readFileSync } from "node:fs";

export { drop } from "./site.js";

export const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();
export const openTab = (page, name) => page.getByRole("tab", { name }).click();
export const settled = (page) => page.locator("[data-busy=false]").waitFor({ state: "attached" });
export const recordName = (page) => page.locator(".record-name");
export const editor = (page) => page.locator("textarea");
export const type = (page, text) => editor(page).fill(text);
export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

export const card = (page, number) => page.getByRole("listitem", { name: `Tokenizer ${number}` });
export const figures = (page, number) => card(page, number).locator("dd").allTextContents();
export const notices = (page) => page.getByRole("list", { name: "Notices" }).getByRole("listitem");
export const details = (page) => page.getByRole("group", { name: "Details" });

export const lane = (page, number) => page.getByRole("group", { name: `Tokenizer ${number}` });
/** By its index in the ids. */
export const token = (page, number, index) => page.locator(`#token-${number - 1}-${index}`);

/** The letters of some tiles, without the ids under them. */
export const lettersOf = (tiles) =>
  tiles.evaluateAll((elements) => elements.map(({ firstChild }) => firstChild?.nodeValue ?? ""));

/** The ids that a lane draws. A token that runs over two rows counts once. */
export const idsOf = (page, number) =>
  lane(page, number)
    .locator("[role=option][id]")
    .evaluateAll((tokens) =>
      tokens
        .sort((a, b) => a.id.localeCompare(b.id, "en", { numeric: true }))
        .map((token) => Number(token.querySelector("small")?.textContent)),
    );

export async function goTo(page, place) {
  await page.getByPlaceholder(/^Go to/).fill(String(place));
  await page.keyboard.press("Enter");
}

/** Picks a model in the dialog that a button opens. */
export async function pick(page, button, search) {
  await press(page, button);
  await page.keyboard.type(search);
  await page.keyboard.press("Enter");
}

/** Presses a key until the focus is on an element. */
export async function tabTo(locator, key = "Tab") {
  for (let presses = 0; !(await locator.evaluate((element) => element === document.activeElement)); presses++) {
    if (presses > 80) throw new Error(`the keyboard cannot reach ${locator}`);
    await locator.page().keyboard.press(key);
  }
}

/** The text of the file that an action downloads. */
export async function downloadedBy(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return readFileSync(await download.path(), "utf8");
}

/** A link that sets up a test's input. */
export const link = (kind, text, ...tokenizers) =>
  `#${new URLSearchParams([["v", "1"], ["kind", kind], ...tokenizers.map((name) => ["tokenizer", name]), ["text", text]])}`;
