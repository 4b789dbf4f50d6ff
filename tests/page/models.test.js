import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { listPresets } from "scitok";
import { filesOf, loadQuietly, suiteNamed } from "../support/fixtures.js";
import { refuse, startHub } from "../support/hub.js";
import { PRESET_FILES } from "../support/presets.js";
import { tokenizerJson } from "../support/small-models.js";
import {
  card,
  drop,
  editor,
  idsOf,
  lane,
  lettersOf,
  link,
  notices,
  openTab,
  pick,
  press,
  tabTo,
  token,
  type,
} from "./actions.js";
import { becomes, pageTest, says } from "./harness.js";

/** With no unknown token, it drops what it lacks. */
const characters = (...tokens) => ({
  "tokenizer.json": tokenizerJson({
    model: { type: "BPE", vocab: Object.fromEntries(tokens.map((text, id) => [text, id])), merges: [] },
  }),
});
const LETTERS = characters(..."ACGT");

async function useHub(page, { allowHub, after }, models) {
  const repositories = Object.entries(models).map(([id, main]) => [id, { revisions: { main } }]);
  const hub = await startHub(Object.fromEntries(repositories));
  after(() => hub.close());
  allowHub();
  await press(page, "Add a tokenizer");
  await page.getByText("A mirror, or a gated model").click();
  assert.equal(await page.getByLabel("Hub address").inputValue(), "https://huggingface.co");
  await page.getByLabel("Hub address").fill(hub.url.replace("http://", ""));
  await press(page, "Close");
  return hub;
}

const newCard = (page) => page.getByRole("listitem", { name: "New tokenizer" });

async function addById(page, id) {
  await press(page, "Add a tokenizer");
  await page.getByLabel("Hub id").fill(id);
  await page.keyboard.press("Enter");
}

pageTest(
  "a dropped model joins the comparison, and what it drops is shown in its lane and in the drawing",
  async (page) => {
    await openTab(page, "Molecule");
    await type(page, "CCl.[Na+]");
    await drop(page, { ...characters(..."CN.+()=#Oc12"), "README.md": "A model" });
    await becomes(() => idsOf(page, 2), [0, 0, 2, 1, 3]);
    const dropped = lane(page, 2).locator(".dropped");
    assert.deepEqual(await lettersOf(dropped), [..."l[a]"]);
    assert.equal(await dropped.last().evaluate((tile) => getComputedStyle(tile).outlineStyle), "dashed");
    await says(notices(page), /Dropped.*"l" at position 3.*1 of 4/);
    await becomes(
      () => page.locator(".atom.lost").evaluateAll((atoms) => atoms.map(({ dataset }) => dataset.element)),
      ["Cl", "Na"],
    );
    await press(page, "Share");
    await says(page.getByRole("dialog"), /The link leaves out the model /);
  },
);

pageTest("a model's folder can be dragged in from the desktop", async (page, { after }) => {
  const folder = mkdtempSync(path.join(tmpdir(), "letters-"));
  after(() => rmSync(folder, { recursive: true }));
  writeFileSync(path.join(folder, "tokenizer.json"), LETTERS["tokenizer.json"]);
  await type(page, "TGCA");
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  const drag = (type) => browser.send("Input.dispatchDragEvent", { type, x: 700, y: 400, data });
  await drag("dragEnter");
  // A desktop repeats this event. Chromium skips one whenever the element under the pointer has been drawn anew.
  await becomes(() => drag("dragOver").then(() => page.getByText("Drop it anywhere").isVisible()), true);
  await drag("drop");
  await becomes(() => idsOf(page, 3), [3, 2, 1, 0]);
  await says(card(page, 3).locator(".name"), /^letters-/);
  assert.equal(await page.getByText("Drop it anywhere").count(), 0);
});

pageTest("the files of a model that has a rule of its own open by that rule, with no word of another", async (page) => {
  for (const [name, input] of [
    ["galactica", "AC[START_DNA]AC[END_DNA]"],
    ["smi-ted", "C>>c"],
    ["chemformer", "CCl"],
    ["rxnfp", "Cc>>Br"],
  ]) {
    await openTab(page, name === "galactica" ? "Tagged text" : "Molecule");
    await type(page, input);
    await drop(page, PRESET_FILES[name]);
    await becomes(() => idsOf(page, 2), [...(await loadQuietly(name, { from: PRESET_FILES[name] })).encode(input)]);
    assert.doesNotMatch(
      await page.locator(".notices, .card:last-child").allTextContents().then(String),
      /NatureLM|preset/,
    );
    await press(page, "Remove tokenizer 2");
  }
});

pageTest("a tag that the model lacks has a notice, and is neither coloured nor drawn", async (page) => {
  await openTab(page, "Tagged text");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), pick(page, "Tagged text", "NatureLM 1B")]);
  const files = Object.entries(filesOf(suiteNamed("naturelm-1b {}")));
  await chooser.setFiles(
    files.map(([name, content]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) })),
  );
  await says(card(page, 1), /NatureLM 1B/);
  await type(page, "<reagent>CCO</reagent>");
  await page.getByRole("radio", { name: "Tag" }).check();
  await says(notices(page), /<reagent> is not one of this model's tags/);
  const colours = await page.locator(".tile.token").evaluateAll((tiles) => tiles.map(({ style }) => style.background));
  assert.equal(new Set(colours).size, 1);
  assert.equal(await page.locator(".molecules").count(), 0);
});

pageTest("the models that are offered by name come from their repositories", async (page, tools) => {
  const naturelm = filesOf(suiteNamed("naturelm-8x7b {}"));
  const hub = await useHub(page, tools, {
    "zhihan1996/DNABERT-2-117M": characters(..."NC"),
    "seyonec/ChemBERTa-zinc-base-v1": characters(..."ANC"),
    "ibm-research/MoLFormer-XL-both-10pct": characters(..."AGNC"),
    "microsoft/NatureLM-8x7B": naturelm,
  });
  const offers = [
    ["DNA", "DNABERT-2", [1, 0, 1]],
    ["Molecule", "ChemBERTa", [2, 1, 2]],
    ["Molecule", "MoLFormer", [3, 2, 3]],
    ["Tagged text", "NatureLM 8x7B", [...(await loadQuietly("naturelm-8x7b", { from: naturelm })).encode("CNC")]],
  ];
  for (const [tab, title, ids] of offers) {
    await openTab(page, tab);
    await type(page, "CNC");
    await press(page, "Add a tokenizer");
    await page.getByRole("button", { name: `${title} download` }).click();
    await becomes(async () => idsOf(page, await page.locator(".card").count()), ids);
  }
  assert.ok(!JSON.stringify(hub.requests).includes("CNC"));
});

pageTest("a download shows its progress, can be cancelled, and says why it failed", async (page, tools) => {
  const hub = await useHub(page, tools, { "lab/letters": LETTERS });
  await type(page, "ACGT");
  hub.intercept = ({ server }, response) =>
    server === "storage" && response.writeHead(200, { "content-length": 8000 }).write(" ".repeat(2000));
  await addById(page, "lab/letters");
  await says(newCard(page), /tokenizer\.json: 2 kB/);
  assert.equal(await page.getByRole("progressbar").evaluate(({ position }) => position), 0.25);
  await press(page, "Cancel");

  hub.intercept = (_, response) => response.destroy();
  await press(page, "Download lab/letters");
  await says(newCard(page).getByRole("alert"), /The mirror http:.* is out of reach.*drop them on this page/);
  hub.intercept = undefined;
  await press(page, "Try again");
  await becomes(() => idsOf(page, 3), [0, 1, 2, 3]);

  await addById(page, "lab/absent");
  await says(newCard(page).getByRole("alert"), /lab\/absent: .*does not exist.*give an access token/);
  assert.deepEqual(await idsOf(page, 3), [0, 1, 2, 3]);
  await addById(page, "../elsewhere");
  await says(page.getByRole("dialog").getByRole("alert"), /owner\/name/);
  assert.equal(await editor(page).inputValue(), "ACGT");
});

pageTest(
  "a hub model in a link waits for a click",
  async (page, tools) => {
    await becomes(() => idsOf(page, 1), [2, 11, 12, 13, 14]);
    const hub = await useHub(page, tools, { "lab/letters": LETTERS });
    assert.deepEqual(
      tools.requests.filter((request) => !request.startsWith(tools.url)),
      [],
    );
    await press(page, "Download lab/letters");
    await becomes(() => idsOf(page, 2), [0, 1, 2, 3]);
    assert.ok(hub.requests.length > 0);
  },
  { fragment: link("dna", "ACGT", "nucel", "lab/letters") },
);

pageTest("names, sequences and vocabulary entries are shown as text", async (page) => {
  const markup = "<img/src=x><b>x</b>";
  const model = { type: "WordLevel", unk_token: markup, vocab: { [markup]: 0 } };
  await drop(page, { [`${markup}.csv`]: `id,sequence\n${markup},ACGT\n${markup}2,ACGT\n` });
  await says(page.locator(".open-file"), /<img\/src=x><b>x<\/b>\.csv/);
  await becomes(() => page.locator(".record-list .name").allTextContents(), [markup, `${markup}2`]);
  await drop(page, { "tokenizer.json": tokenizerJson({ model }) });
  await token(page, 3, 0).hover();
  await says(page.locator(".detail code"), /<img\/src=x><b>x/);
  await press(page, "Close the file");
  await type(page, markup);
  await says(notices(page), /"<im" at positions 1 to 3/);
  await drop(page, { "genes.tsv": `gene\tTPM\n${markup}\t1\nALB\t2\n` });
  await says(page.locator(".open-file"), /genes\.tsv/);
  await press(page, "Read as typed");
  await says(page.locator(".genes"), /<img\/src=x><b>x<\/b>/);
  assert.equal(await page.locator("main img, main b").count(), 0);
});

pageTest("the table scores every model for the input, sorts, and shows a row's tokens, by keyboard", async (page) => {
  await openTab(page, "Protein");
  await type(page, "MKUT".repeat(300));
  await tabTo(page.getByRole("tab", { name: "Tokens" }));
  await page.keyboard.press("End");
  await page.locator("table[aria-busy=false]").waitFor();
  const cells = (name) => page.getByRole("row", { name }).locator("td").allTextContents();
  assert.deepEqual(await cells(/^ESM-2/), ["1,202", "1.00", "Too long 118% of 1,024", "178 past the limit"]);
  assert.equal((await cells(/^ProtBERT/)).at(-1), "300 replaced");
  const names = () => page.locator("tbody th button").allTextContents();
  const builtIn = listPresets().filter(
    ({ name, kind, needsFiles }) => kind === "protein" && !needsFiles && name !== "custom",
  );
  const titles = builtIn.map(({ title }) => title).sort((a, b) => a.localeCompare(b, "en"));

  await tabTo(page.getByRole("button", { name: "Model", exact: true }));
  await page.keyboard.press("Enter");
  await becomes(names, titles);
  await page.keyboard.press("Enter");
  await becomes(names, titles.toReversed());
  await tabTo(page.getByRole("table").getByRole("button", { name: "ProtBERT", exact: true }));
  await page.keyboard.press("Enter");
  await says(card(page, 2), /ProtBERT/);
  await page.locator(".tile.replaced").first().waitFor();

  // To gLM2, capitals are residues.
  await openTab(page, "DNA");
  await openTab(page, "All models");
  await page.getByRole("row", { name: /^gLM2.*read as meant/ }).click();
  await says(page.locator(".how-read"), /For gLM2, letters are read in lower case/);
});

pageTest("only a choice starts a download, and the model and its mirror outlive a reload", async (page, tools) => {
  const hub = await useHub(page, tools, { "seyonec/ChemBERTa-zinc-base-v1": characters(..."ANC") });
  await openTab(page, "Molecule");
  await type(page, "CNC");
  await press(page, "SMILES");
  await tabTo(page.getByRole("button", { name: "MoLFormer download" }), "ArrowDown");
  await page.keyboard.press("Escape");
  assert.deepEqual(hub.requests, []);

  await press(page, "ChemBERTa");
  await becomes(() => idsOf(page, 2), [2, 1, 2]);
  hub.requests.length = 0;
  await page.reload();
  await becomes(() => idsOf(page, 2), [2, 1, 2]);
  assert.deepEqual(hub.requests, []);
  await press(page, "Add a tokenizer");
  assert.equal(await page.getByLabel("Hub address").inputValue(), hub.url);
});

pageTest("each model has one card, with a name of its own, and stays through an example and a reload", async (page) => {
  const names = () => page.locator(".card .name").allTextContents();
  await press(page, "Remove tokenizer 2");
  await pick(page, "Add a tokenizer", "transformer v2");
  await openTab(page, "Protein");
  await drop(page, LETTERS);
  await becomes(names, ["Nucleotide Transformer v2", "DNA model from tokenizer.json"]);
  await drop(page, LETTERS);
  await drop(page, characters(..."TGCA"));
  const all = ["Nucleotide Transformer v2", "DNA model from tokenizer.json", "DNA model from tokenizer.json (2)"];
  await becomes(names, all);
  await press(page, "One N");
  await type(page, "ACG");
  await page.reload();
  await becomes(() => idsOf(page, 3), [3, 2, 1]);
  assert.deepEqual(await names(), all);

  await page.getByRole("radio", { name: /^2/ }).check();
  await press(page, "Remove tokenizer 1");
  await becomes(() => idsOf(page, 2), [3, 2, 1]);
  await says(page.locator(".id-list[aria-busy=false]"), /^0 1 2 $/);
});

pageTest("a download that is cut, hangs, is limited or is not found has its own cause", async (page, tools) => {
  const hub = await useHub(page, tools, { "lab/letters": LETTERS });
  // A minute of silence passes in a second or so.
  await page.workers()[0].evaluate(() => {
    const { setInterval } = globalThis;
    globalThis.setInterval = (tick, ms) => setInterval.call(globalThis, tick, ms / 50);
  });
  const partly = (end) => (request, response) =>
    request.server === "storage" &&
    (response.writeHead(200, { "content-length": 8000 }).write(" ".repeat(2000), () => end(response)), true);
  const hosts = [
    [partly((response) => response.socket.end()), /the download was cut/],
    [partly(() => undefined), /the server sent nothing for \d+ seconds/],
    [(_, response) => response.writeHead(429, { ratelimit: '"resolvers";r=0;t=120' }).end(), /120 s|2 minutes/],
    [(_, response) => refuse(response, 404), /Check its name/],
  ];
  for (const [index, [intercept, cause]] of hosts.entries()) {
    hub.intercept = intercept;
    await (index === 0 ? addById(page, "lab/letters") : press(page, "Try again"));
    await says(newCard(page).getByRole("alert"), cause);
    assert.doesNotMatch(await newCard(page).textContent(), index < 3 ? /Check its/ : /tokenizer\.json/);
  }
});

pageTest(
  "an added model says where it came from, and can be renamed, fetched again and removed",
  async (page, tools) => {
    const hub = await useHub(page, tools, { "lab/letters": LETTERS });
    await type(page, "ACGT");
    await addById(page, "lab/letters");
    await says(card(page, 3), new RegExp(`From ${hub.url}/lab/letters: 4 ids`));
    await press(page, "About tokenizer 3");
    await page.getByLabel("Name", { exact: true }).fill("Mine");
    await page.keyboard.press("Enter");
    await page.reload();
    await says(card(page, 3).locator(".name"), /^Mine$/);
    await becomes(() => idsOf(page, 3), [0, 1, 2, 3]);

    hub.repositories["lab/letters"].revisions.main = characters(..."TGCA");
    await press(page, "About tokenizer 3");
    await press(page, "Fetch again");
    await becomes(() => idsOf(page, 3), [3, 2, 1, 0]);

    await press(page, "About tokenizer 3");
    await press(page, "Remove from this browser");
    await becomes(() => page.evaluate(async () => (await (await caches.open("scitok-hub-1")).keys()).length), 0);
    await page.reload();
    await press(page, "Add a tokenizer");
    await page.getByRole("dialog").waitFor();
    assert.equal(await page.getByText(/Mine|Added by you/).count(), 0);
  },
);
