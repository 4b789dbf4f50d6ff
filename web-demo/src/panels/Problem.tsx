import type { VNode } from "preact";
import { openData } from "../state/files.js";
import { problem } from "../state/workspace.js";
import { IconButton, onFields } from "../ui/controls.js";
import { Icon } from "../ui/Icon.js";
import type { Hints } from "../worker/types.js";

const SETTINGS = { format: ["fasta", "fastq", "genbank", "smi", "lines", "csv", "tsv"], samples: ["rows", "columns"] };

function HintsForm({ file }: { file: File }): VNode {
  const retry = onFields((field) => {
    const given = ["format", "column", "samples"].filter(field).map((name) => [name, field(name)]);
    void openData(file, Object.fromEntries(given) as Hints);
  });
  return (
    <form class="actions" onSubmit={retry}>
      <label>
        column <input name="column" autocomplete="off" />
      </label>
      {Object.entries(SETTINGS).map(([name, values]) => (
        <label>
          {name}
          <select name={name}>
            <option value="">automatic</option>
            {values.map((value) => (
              <option>{value}</option>
            ))}
          </select>
        </label>
      ))}
      <button class="primary">Read again</button>
    </form>
  );
}

/** Why the last file or link was not taken. */
export function Problem(): VNode | null {
  if (!problem.value) return null;
  const { message, file } = problem.value;
  return (
    <div class="problem" role="alert" ref={(element) => element?.scrollIntoView({ block: "nearest" })}>
      <Icon name="warning" />
      <div>
        <p>{message}</p>
        {file && <HintsForm file={file} />}
      </div>
      <IconButton icon="close" label="Dismiss" onClick={() => (problem.value = undefined)} />
    </div>
  );
}
