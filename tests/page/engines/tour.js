// Runs in a browser: uses the page in a frame, and posts what it saw to the server.
const frame = document.querySelector("iframe");
const all = (selector) => [...(frame.contentDocument?.querySelectorAll(selector) ?? [])];
const textOf = (selector) =>
  all(selector)
    .map(({ textContent }) => textContent)
    .join("|");

async function until(what, check) {
  for (const deadline = Date.now() + 40_000; !check(); await new Promise((resolve) => setTimeout(resolve, 25)))
    if (Date.now() > deadline) throw new Error(`gave up on ${what}; the page says: ${textOf("main").slice(0, 600)}`);
}

const shown = (selector, pattern = /./) =>
  until(selector, () => pattern.test(textOf(selector))).then(() => textOf(selector));

async function press(name) {
  const find = () => all("button").find(({ textContent }) => textContent === name);
  await until(name, find);
  find().click();
}

async function fill(selector, value) {
  await until(selector, () => all(selector).length > 0);
  Object.assign(all(selector)[0], { value }).dispatchEvent(new Event("input", { bubbles: true }));
}

async function tour() {
  const seen = {};
  await press("Protein");
  await shown(".size", /residues/);
  await fill("textarea", "1 MKTAY\n6 IAKQR");
  await shown(".size", /^10 /);
  seen.ids = await shown(".id-list[aria-busy=false]");
  all("#token-0-6")[0].click();
  seen.marked = await shown(".backdrop mark");
  seen.isLaidOut = all(".tile").every((tile) => tile.getBoundingClientRect().width > 5);

  await press("Change");
  await fill(".variant", "K2A");
  seen.changed = await shown("mark.chip");
  await press("All models");
  seen.score = await shown("table[aria-busy=false]", /ESM-2/).then((table) => /ESM-2\D*1(12)/.exec(table)?.[1]);
  await press("Tokens");

  const gzipped = new Blob([">a first\nMKJT\n>b\nMEHQ\n"]).stream().pipeThrough(new CompressionStream("gzip"));
  const files = new DataTransfer();
  files.items.add(new File([await new Response(gzipped).blob()], "two.faa.gz"));
  Object.assign(all("input[type=file]")[0], { files: files.files }).dispatchEvent(new Event("change"));
  seen.filters = await shown(".filters button");

  await press("Molecule");
  await until("a drawing", () => all(".atom").length > 0);
  seen.atoms = all(".atom").length;
  await press("Protein");
  await new Promise((resolve) => {
    frame.onload = resolve;
    frame.contentWindow.location.reload();
  });
  seen.afterReload = await shown(".record-name");

  await press("Train");
  await press("Use a made-up genome");
  await until("a file", () => all("button.primary").length > 0);
  await press("Start training");
  seen.trained = await shown("[aria-label=Result].training h2");
  await press("Cells");
  await shown(".cell-summary");
  seen.cells = await shown(".size");
  return seen;
}

const report = await tour().catch((error) => ({ error: String(error) }));
await fetch("/report", { method: "POST", body: JSON.stringify(report) });
