import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { loadTokenizer } from "scitok";
import { exportTokenizer, trainTokenizer } from "scitok/train";
import { seeded } from "../support/random.js";
import { card, drop, editor, openTab, press, tabTo } from "./actions.js";
import { becomes, pageTest, says } from "./harness.js";

const genome = (length) => `>chr\n${seeded(4).text([..."ACGT"], length)}\n`;
const result = (page) => page.getByRole("region", { name: "Result" });

/** The files of the zip that the export button gives, by their paths. */
async function exported(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download for Python")]);
  const entries = Object.entries(unzipSync(readFileSync(await download.path())));
  return Object.fromEntries(entries.map(([name, bytes]) => [name, strFromU8(bytes)]));
}

pageTest("a tokenizer is trained by keyboard, compared, kept and exported", async (page) => {
  await tabTo(page.locator("#kind-dna"));
  await page.keyboard.press("End");
  await page.getByLabel("Vocabulary size").selectOption("256");
  await drop(page, { "tiny.fa": genome(60_000) });
  await tabTo(page.getByRole("button", { name: "Start training", disabled: false }));
  await page.keyboard.press("Enter");

  const expected = await trainTokenizer(new File([genome(60_000)], "tiny.fa"), { vocabSize: 256 });
  const { lettersPerToken } = expected.training.curve.at(-1);
  await becomes(
    async () => (await result(page).locator("dd").allTextContents()).slice(0, 2),
    ["256", lettersPerToken.toFixed(2)],
  );
  await says(page.getByRole("table"), /Nucleotide Transformer v2.*tiny-bpe-256.*NucEL/);

  await page.reload();
  const folder = Object.entries(exportTokenizer(expected)).map(([name, text]) => [`tiny-bpe-256/${name}`, text]);
  assert.deepEqual(await exported(page), Object.fromEntries(folder));

  await press(page, "Show its tokens");
  await says(card(page, 3), /tiny-bpe-256.*Trained here on tiny\.fa: 256 ids/);
  const tokens = expected.encode((await editor(page).inputValue()).split("\n")[1]).length;
  await says(card(page, 3).locator("dd").first(), new RegExp(`^${tokens.toLocaleString("en")}$`));

  // Learned tokens fall into step again soon after each change.
  await openTab(page, "Change");
  await page.getByLabel("Variant").fill("g.[100del;5000del]");
  const marks = page.getByRole("group", { name: "Before" }).nth(2).locator("mark");
  await marks.first().waitFor();
  const places = await marks.evaluateAll((all) => all.map(({ dataset }) => Number(dataset.position.replace(",", ""))));
  assert.deepEqual([...new Set(places.map((place) => 100 * Math.round(place / 100)))], [100, 5000]);
});

pageTest("training shows its progress, can be cancelled, and says why it failed", async (page) => {
  await openTab(page, "Train");
  await page.getByLabel("Vocabulary size").selectOption("32768");
  await drop(page, { "large.fa": genome(8_000_000) });
  await press(page, "Start training");
  await says(page.getByRole("region", { name: "Training" }), /tokens, \d\.\d\d letters per token/);
  await press(page, "Cancel");
  await says(page.locator(".empty"), /start training/);

  await drop(page, { "empty.fa": "" });
  await press(page, "Start training");
  await says(page.getByRole("alert"), /Training failed: .*no sequence/);
});

pageTest("a built-in tokenizer is exported with its ids, or says why it cannot be", async (page) => {
  await openTab(page, "Protein");
  await press(page, "About tokenizer 1");
  const files = Object.entries(await exported(page)).map(([name, text]) => [name.replace("esm2/", ""), text]);
  assert.deepEqual([...(await loadTokenizer(Object.fromEntries(files))).encode("MKTAY")], [0, 20, 15, 11, 5, 19, 2]);
  await press(page, "Close");
  await openTab(page, "Expression");
  await press(page, "About tokenizer 1");
  await says(page.getByRole("dialog"), /It has no folder for Python\. \w/);
});
