// Writes the presets' rows into the table of docs/models.md. With --check it changes nothing, and fails if they
// are stale. What only the manual needs is in the @trap and @checked tags on each entry, so no bundle carries it.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { format, resolveConfig } from "prettier";
import typescript from "typescript";
import { needsFrom, PRESETS, presetSpec } from "../js/dist/presets/table.js";
import { fail, root } from "./run.js";

const KINDS = {
  dna: "DNA",
  rna: "RNA",
  protein: "Protein",
  molecule: "Molecule",
  text: "Text",
  expression: "Expression",
};

/** @returns {Map<string, Record<string, string>>} the tags of each entry, by its name */
function readTags() {
  const tags = new Map();
  /** @param {typescript.Node} node */
  function visit(node) {
    if (typescript.isPropertyAssignment(node) && "text" in node.name) {
      const found = typescript
        .getJSDocTags(node)
        .map((tag) => [tag.tagName.text, typescript.getTextOfJSDocComment(tag.comment)]);
      if (found.length > 0) tags.set(node.name.text, Object.fromEntries(found));
    }
    node.forEachChild(visit);
  }
  const folder = path.join(root, "js/src/presets");
  for (const name of readdirSync(folder))
    visit(
      typescript.createSourceFile(
        name,
        readFileSync(path.join(folder, name), "utf8"),
        typescript.ScriptTarget.Latest,
        true,
      ),
    );
  return tags;
}

/** @returns {string[][]} */
function presetRows() {
  const tags = readTags();
  return Array.from(PRESETS, ([name, entry]) => {
    const { trap = "", checked = "Its authors' code" } = tags.get(name) ?? {};
    const limit = entry.options?.tokens ? undefined : presetSpec(entry).maxLength;
    const load = `\`${name}\`${needsFrom(entry) && !entry.files?.hubId ? " with `from`" : ""}`;
    return [
      entry.title,
      entry.kind ? KINDS[entry.kind] : "Any",
      load,
      limit?.toLocaleString("en") ?? "",
      trap,
      checked,
    ];
  });
}

const page = path.join(root, "docs/models.md");
const old = readFileSync(page, "utf8");
const [table = ""] = /^(\|.*\n)+/m.exec(old) ?? [];
const [header, rule, ...rows] = table
  .trimEnd()
  .split("\n")
  .map((line) =>
    line
      .split("|")
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
// The rows of models that are loaded from their files are written by hand.
const byHand = rows.filter(([, , load = ""]) => !/^`[a-z\d-]+`( with `from`)?$/.test(load));
const order = [...Object.values(KINDS), "Any"];
const sorted = [...presetRows(), ...byHand].sort(
  ([aTitle = "", aKind = ""], [bTitle = "", bKind = ""]) =>
    order.indexOf(aKind) - order.indexOf(bKind) || aTitle.localeCompare(bTitle, "en"),
);
const lines = [header, rule, ...sorted].map((cells) => `| ${cells?.join(" | ")} |\n`).join("");
const fresh = await format(
  old.replace(table, () => lines),
  { ...(await resolveConfig(page)), filepath: page },
);

if (!process.argv.includes("--check")) writeFileSync(page, fresh);
else if (fresh !== old)
  fail("The table of docs/models.md is stale. Run `node scripts/model-table.js` and commit the result.");
