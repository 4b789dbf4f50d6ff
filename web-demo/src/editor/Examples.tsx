import type { VNode } from "preact";
import { EXAMPLES } from "../catalog/examples/index.js";
import { replace, showExample, tab, workspace } from "../state/workspace.js";
import { labelOf } from "../work/work.js";

export function Examples(): VNode {
  const { text, earlier, file, fixes } = workspace.value;
  const examples = EXAMPLES[tab.value];
  const matching = file ? [] : examples.filter((candidate) => candidate.text === text);
  const example = matching.find(({ unit }) => unit === fixes.unit) ?? matching[0];
  return (
    <section class="panel examples" aria-label="Other input">
      {earlier.length > 0 && (
        <div class="shelf" role="group" aria-label="Your earlier work">
          {earlier.map((work) => (
            <button type="button" onClick={() => replace(work)}>
              {labelOf(work)}
            </button>
          ))}
        </div>
      )}
      <div class="shelf" role="group" aria-label="Examples">
        {examples.map((candidate) => (
          <button type="button" aria-pressed={candidate === example} onClick={() => showExample(candidate)}>
            {candidate.title}
          </button>
        ))}
      </div>
      {example && (
        <div class="lesson">
          <p>{example.lesson}</p>
          <p class="muted">{example.credit}</p>
        </div>
      )}
    </section>
  );
}
