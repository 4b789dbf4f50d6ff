import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { type Choice, keyOf } from "../catalog/tokenizers.js";
import { derived } from "../state/derived.js";
import { isLoaded } from "../state/models.js";
import { DownloadButton } from "../ui/controls.js";
import { fileNameFor, saveFile } from "../ui/save.js";
import { ask } from "../worker/client.js";

/** Downloads the folder that gives a tokenizer's ids in Python, or says why there can be none. */
export function ExportButton({ choice }: { choice: Choice }): VNode | null {
  const folder = fileNameFor(choice.title ?? choice.source);
  const isReady = isLoaded(choice);
  const job = useMemo(
    () => derived<Blob>(() => (isReady ? { key: folder, run: () => ask("exportFolder", choice, folder) } : undefined)),
    [keyOf(choice), folder, isReady],
  );
  const { value: zip, failure } = job.value;
  if (failure !== undefined) return <p class="muted">It has no folder for Python. {failure}</p>;
  return (
    <DownloadButton disabled={!zip} onClick={() => zip && saveFile(zip, "zip", folder)}>
      Download for Python
    </DownloadButton>
  );
}
