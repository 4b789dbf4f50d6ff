import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { range } from "../base/spans.js";
import { capitalized, grouped, shortened } from "../base/wording.js";
import { flags, lengths, matches, stepRecord, titles } from "../state/records.js";
import { update } from "../state/workspace.js";
import { Icon } from "../ui/Icon.js";
import { ROW_STEPS, useVirtualRows } from "../ui/virtual-rows.js";
import { ALL_FLAGS, FLAG_NAMES, FLAGS } from "../worker/flags.js";

const ROW_HEIGHT = 26;

function onKeyDown(event: KeyboardEvent): void {
  const steps = ROW_STEPS[event.key];
  if (steps === undefined) return;
  event.preventDefault();
  stepRecord(steps);
}

export function RecordList({ noun, record }: { noun: string; record: number }): VNode {
  const scroller = useRef<HTMLDivElement>(null);
  const listed = matches.value;
  const view = useVirtualRows(scroller, listed.length, ROW_HEIGHT);
  const openRow = listed.indexOf(record);
  useLayoutEffect(() => view.reveal(Math.max(0, openRow)), [openRow, listed.length, view.bottom > view.top]);

  function option(row: number): VNode {
    const index = listed[row] ?? 0;
    const title = shortened(titles.value[index] ?? "", 300);
    const faults = ALL_FLAGS.filter((flag) => (flags.value[index] ?? 0) & FLAGS[flag]).map((flag) => FLAG_NAMES[flag]);
    return (
      <div
        key={index}
        id={`record-${index}`}
        role="option"
        aria-selected={index === record}
        aria-posinset={row + 1}
        aria-setsize={listed.length}
        title={[title, ...faults].join("\n")}
        style={`top:${view.offsetOf(row)}px;height:${ROW_HEIGHT}px`}
        onClick={() => update({ record: index })}
      >
        <span class="name">{title}</span>
        {faults.length > 0 && <Icon name="warning" />}
        <span class="unseen">{faults.join(", ")}</span>
        <span class="muted">{grouped(lengths.value?.[index] ?? 0)}</span>
      </div>
    );
  }

  return (
    <div
      ref={scroller}
      class="record-list"
      role="listbox"
      aria-label={`${capitalized(noun)}s`}
      aria-activedescendant={openRow >= view.start && openRow < view.end ? `record-${record}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
      {...view.handlers}
    >
      <div class="rows" style={`height:${view.height}px`}>
        {range(view.start, view.end).map(option)}
      </div>
    </div>
  );
}
