import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { CellGene, CellInspection, GeneMatch, GeneTally, RankedGene } from "scitok/cells";
import type { Span } from "../base/spans.js";
import { counted, grouped, percent, rounded } from "../base/wording.js";
import { CopyButton, Segments, TextButton } from "../ui/controls.js";
import { Grid, type GridRow } from "../ui/Grid.js";

const COLUMNS = { median: "Median", bin: "Bin", id: "Id" } as const;

/** A cell's genes in the model's order, or those that the model does not know. */
export function CellGenes({ inspection, match }: { inspection: CellInspection; match: GeneMatch }): VNode {
  const { genes, unknownGenes, seen, all, unknown, cut, ids, text } = inspection;
  const [showsUnknown, setShowsUnknown] = useState(false);
  const [active, setActive] = useState<Span | undefined>(undefined);
  const shown: (CellGene & Partial<RankedGene>)[] = showsUnknown ? unknownGenes : genes;
  const columns = (Object.keys(COLUMNS) as (keyof typeof COLUMNS)[]).filter((name) => shown[0]?.[name] !== undefined);
  const shareOf = ({ counts }: GeneTally): string => `${percent(counts / (all.counts || 1))} of its counts`;

  function list(isUnknown: boolean, at?: Span): void {
    setShowsUnknown(isUnknown);
    setActive(at);
  }

  function row(index: number): GridRow {
    const { gene = "", symbol, count = 0, ...facts } = shown[index] ?? {};
    const isCut = !showsUnknown && index >= seen;
    const cells = [
      <span class="muted">{grouped(index + 1)}</span>,
      <>
        {symbol ?? gene} <span class="muted">{symbol !== undefined && symbol !== gene && gene}</span>
        {isCut && <span class="error"> cut</span>}
      </>,
      rounded(count),
      ...columns.map((name) => {
        const value = (facts as Partial<RankedGene>)[name] ?? 0;
        return name === "median" ? rounded(value) : value;
      }),
    ];
    const classes = [isCut && index === seen && "first-cut", index === active?.start && "lit"];
    return { cells, props: { class: classes.filter(Boolean).join(" ") } };
  }

  return (
    <>
      <p class="cell-summary">
        The model sees {grouped(seen)} of this cell's {counted(all.genes, "gene")}.{" "}
        {cut.genes > 0 && (
          <TextButton onClick={() => list(false, { start: seen, end: seen + 1 })}>
            The limit cuts {grouped(cut.genes)}, with {shareOf(cut)}.
          </TextButton>
        )}{" "}
        {unknown.genes > 0 && `It does not know ${grouped(unknown.genes)}, with ${shareOf(unknown)}.`}
      </p>
      <div class="bar">
        <Segments
          label="Genes to list"
          options={[
            [false, "In the model's order"],
            [true, `Unknown (${grouped(unknownGenes.length)})`],
          ]}
          value={showsUnknown}
          onChange={list}
        />
        <CopyButton label={text === undefined ? "Copy ids" : "Copy text"} text={() => text ?? `[${ids.join(", ")}]`} />
      </div>
      <Grid
        key={showsUnknown}
        label="Genes"
        headers={["Rank", "Gene", "Count", ...columns.map((name) => COLUMNS[name])]}
        count={shown.length}
        row={row}
        active={active}
        onMove={setActive}
      />
      <p class="muted">
        Genes are matched by the file's column “{match.header}”. The model knows {grouped(match.known)} of them, and not{" "}
        {grouped(match.unknown)}.{match.notGenes > 0 && ` Left out, as no genes: ${grouped(match.notGenes)}.`}
      </p>
    </>
  );
}
