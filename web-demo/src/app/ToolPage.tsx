import type { FunctionComponent, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { NOT_FETCHED } from "../base/failure.js";
import { type Tool, TOOLS } from "../catalog/tabs.js";
import { problem } from "../state/workspace.js";

const LOADERS: Record<Tool, () => Promise<FunctionComponent>> = {
  cells: async () => (await import("../cells/Cells.js")).Cells,
  train: async () => (await import("../training/Train.js")).Train,
};

/** Loads a tool's code when it is first shown. */
export function ToolPage({ name }: { name: Tool }): VNode | null {
  const [Page, setPage] = useState<FunctionComponent | undefined>(undefined);
  useEffect(() => {
    LOADERS[name]().then(
      (loaded) => setPage(() => loaded),
      () => (problem.value = { message: `${TOOLS[name]} cannot be opened: ${NOT_FETCHED}.` }),
    );
  }, []);
  return Page ? <Page /> : null;
}
