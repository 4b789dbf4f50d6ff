import type { VNode } from "preact";
import { EXAMPLES } from "../catalog/examples/index.js";
import { replaceText, showExample, tab, workspace } from "../state/workspace.js";

export function Examples(): VNode {
  const { text, draft, file, isTpm } = workspace.value;
  const examples = EXAMPLES[tab.value];
  const matching = file ? [] : examples.filter((candidate) => candidate.text === text);
  const example = matching.find((candidate) => Boolean(candidate.isTpm) === isTpm) ?? matching[0];
  return (
    <>
      <div class="examples" role="group" aria-label="Examples">
        {examples.map((candidate) => (
          <button type="button" aria-pressed={candidate === example} onClick={() => showExample(candidate)}>
            {candidate.title}
          </button>
        ))}
        {draft !== undefined && draft !== text && (
          <button type="button" class="draft" onClick={() => replaceText({ text: draft })}>
            Back to your text
          </button>
        )}
      </div>
      {example && (
        <div class="lesson">
          <p>{example.lesson}</p>
          <p class="muted">{example.credit}</p>
        </div>
      )}
    </>
  );
}
