// Work that is set aside, stored and shared.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./modules.js";
import { RELEASED_LINKS } from "./released-links.js";

const { replaced, withChoice, withText, withExample, workFrom, preset, hub, EXAMPLES, MAX_EARLIER } = await load(
  "work/work",
  "catalog/tokenizers",
  "catalog/examples/index",
  "base/limits",
);
const { readModels, readPreferences, readWorkspace, readFragment, writeFragment } = await load(
  "work/stored-format",
  "work/link-format",
);

const [GFP, SELENOCYSTEINE] = EXAMPLES.protein;
const fresh = { ...workFrom(GFP), earlier: [] };
const changed = (workspace, changes) => ({ ...workspace, ...changes });
const earlierTexts = ({ earlier }) => earlier.map(({ text }) => text);

test("typed text is set aside once, however many examples follow, and swaps back", () => {
  assert.deepEqual(withExample(fresh, SELENOCYSTEINE).earlier, []);
  const after = withExample(withExample(changed(fresh, { text: "MKT" }), SELENOCYSTEINE), GFP);
  assert.deepEqual(earlierTexts(after), ["MKT"]);
  const back = replaced(changed(after, { text: "WWW" }), after.earlier[0]);
  assert.deepEqual([back.text, earlierTexts(back)], ["MKT", ["WWW"]]);
});

test("only the latest of the earlier work is kept", () => {
  let workspace = fresh;
  for (let number = 0; number <= MAX_EARLIER; number++)
    workspace = withExample(changed(workspace, { text: `M${number}` }), GFP);
  assert.deepEqual([workspace.earlier.length, earlierTexts(workspace).at(-1)], [MAX_EARLIER, "M1"]);
});

test("typed text outlasts any number of files", () => {
  let workspace = changed(fresh, { text: "MKT" });
  for (let number = 0; number < 3 * MAX_EARLIER; number++)
    workspace = replaced(workspace, { file: { id: `1-${number}`, name: "a.fa", isPasted: false } });
  assert.equal(workspace.earlier.length, MAX_EARLIER);
  assert.deepEqual(
    [workspace.earlier[0].file.id, workspace.earlier.at(-1).file],
    [`1-${3 * MAX_EARLIER - 2}`, undefined],
  );
});

test("an example's unit lasts through an edit, but not through a paste over it", () => {
  const example = workFrom(EXAMPLES.expression[0]);
  const settings = ({ fixes, verbatim }) => [fixes.unit, verbatim];
  assert.deepEqual(settings(withText(example, `${example.text}X\t1\n`)), ["tpm", true]);
  assert.deepEqual(settings(withText(example, "gene\tliver\nTP53\t1.5\n")), [undefined, false]);
});

test("an example takes the place of the last one's models, but not of the user's", () => {
  const own = hub("lab/model");
  const withOwn = changed(fresh, { choices: withChoice(fresh.choices, own) });
  const second = withExample(withOwn, SELENOCYSTEINE);
  assert.deepEqual(second.choices, [...SELENOCYSTEINE.choices, own]);
  assert.deepEqual(withExample(second, GFP).choices, [...GFP.choices, own]);
});

test("no model is chosen twice, and the last makes room", () => {
  const [a, b, c] = [preset("nucel"), preset("nucel", { k: 3 }), preset("dnabert")];
  assert.deepEqual(withChoice([a, b], preset("nucel", { k: 1 })), [a, b]);
  assert.deepEqual(withChoice([a, b, c], preset("esm2")), [a, b, preset("esm2")]);
  assert.deepEqual(withChoice([a, b], c, 0), [c, b]);
});

test("stored work comes back whole, and damage costs only what is damaged", () => {
  const file = { id: "1-a", name: "a.fa", isPasted: false };
  const stored = changed(withExample(changed(fresh, { text: "MKT" }), GFP), {
    file,
    pinned: "MK",
    fixes: { clean: true },
  });
  assert.deepEqual(readWorkspace(JSON.stringify(stored), fresh), stored);
  for (const json of [null, "", "{", "null", "[]", '{"text":7,"choices":[]}'])
    assert.deepEqual(readWorkspace(json, fresh), fresh);
  const gone = JSON.stringify({ text: "MKT", choices: [preset("no-such-preset")] });
  assert.deepEqual(readWorkspace(gone, fresh), { ...fresh, text: "MKT" });
  assert.deepEqual(readPreferences('{"tab":"x","theme":"dark","hubUrl":"javascript:1"}'), { theme: "dark" });
  assert.deepEqual(readModels('[null,{"choice":{}}]'), []);
});

test("a link of release 0.1.0 keeps its meaning when it is shared again", () => {
  for (const { fragment, text } of RELEASED_LINKS) {
    const shared = readFragment(fragment.slice(1));
    assert.equal(shared.text, text);
    assert.deepEqual(readFragment(writeFragment(shared)), shared);
  }
});

test("a link carries a variant, pinned text and how spacing is read", () => {
  const shared = {
    ...readFragment("v=1&kind=protein&text=MK+T"),
    variant: "K2A",
    alleleLength: 8,
    pinned: "MT",
    view: "models",
    fixes: { truncation: true },
  };
  assert.equal(shared.verbatim, true);
  for (const verbatim of [true, false])
    assert.deepEqual(readFragment(writeFragment({ ...shared, verbatim })), { ...shared, verbatim });
});

test("a broken link says why", () => {
  const reasons = {
    "v=1&kind=dna&length=4&text=AC": /cut short/,
    "v=2&kind=dna&text=A": /“2” is not a version/,
    "%%%": /has no version/,
    "v=1&kind=__proto__&text=A": /“__proto__” is not a kind of input/,
    "v=1&kind=dna&text=A&tokenizer=nucel,k:99": /“nucel,k:99” is not a tokenizer/,
    "v=1&kind=dna&text=A&tokenizer=no-such-preset": /is not a tokenizer/,
    "v=1&kind=text&text=A&tokenizer=naturelm-1b": /is not a tokenizer/,
    "v=1&kind=dna&text=A&tokenizer=http://127.0.0.1/model": /127.* is not a tokenizer/,
    [`v=1&kind=dna&text=A${"&tokenizer=nucel".repeat(4)}`]: /more than 3/,
  };
  for (const [fragment, reason] of Object.entries(reasons)) assert.throws(() => readFragment(fragment), reason);
});
