import { useSignal } from "@preact/signals";
import { createRef, type TargetedClipboardEvent, type TargetedInputEvent, type VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { editBetween } from "../base/edit.js";
import { MAX_TEXT_LENGTH } from "../base/limits.js";
import type { Span } from "../base/spans.js";
import { TABS } from "../catalog/tabs.js";
import { openPasted } from "../state/files.js";
import { currentReading, setCaret } from "../state/reading.js";
import { cursor, showSpot } from "../state/spot.js";
import { editText, tab, workspace } from "../state/workspace.js";
import { selectionOf } from "../worker/text-map.js";

/** Enough to end the line that the mark is in, so that it wraps as in the text area. */
const AFTER_MARK = 200;

const textarea = createRef<HTMLTextAreaElement>();

/** Selects some positions in the editor, and brings them into view. */
export function showInText(positions: Span): void {
  showSpot(positions);
  requestAnimationFrame(() => {
    textarea.current?.focus({ preventScroll: true });
    textarea.current?.scrollIntoView({ block: "nearest" });
  });
}

/** The selection that was last heard of. */
let lastSelection: Span | undefined;

function reportCaret(): void {
  const editor = textarea.current;
  if (!editor || editor !== document.activeElement) return;
  const { selectionStart: start, selectionEnd: end } = editor;
  if (start !== lastSelection?.start || end !== lastSelection.end) setCaret((lastSelection = { start, end }));
}

/** A paste leaves the caret at its end, but is read from its start. */
function onInput({ currentTarget: { value, selectionStart } }: TargetedInputEvent<HTMLTextAreaElement>): void {
  if (value.length > MAX_TEXT_LENGTH) return void openPasted(value);
  // Chromium sends one event for each line of an inserted text, all with the whole value.
  if (value === workspace.value.text) return;
  const { position, alt } = editBetween(workspace.value.text, value);
  const place = alt.length > 1 ? position : selectionStart;
  editText(value);
  lastSelection = { start: selectionStart, end: selectionStart };
  setCaret({ start: place, end: place });
}

/** A pasted genome must never reach the text area, which would freeze the page. */
function onPaste(event: TargetedClipboardEvent<HTMLTextAreaElement>): void {
  const pasted = event.clipboardData?.getData("text/plain") ?? "";
  const { value, selectionStart, selectionEnd } = event.currentTarget;
  if (value.length - (selectionEnd - selectionStart) + pasted.length <= MAX_TEXT_LENGTH) return;
  event.preventDefault();
  void openPasted(value.slice(0, selectionStart) + pasted.replace(/\r\n?/g, "\n") + value.slice(selectionEnd));
}

/** A text area hides its selection without the focus, so the chosen token is marked in a copy that lies behind it. */
function Mark({ text }: { text: string }): VNode | null {
  const copy = useRef<HTMLDivElement>(null);
  const reading = currentReading.value;
  const selection =
    cursor.value && reading?.work.text === text && reading.textMap && selectionOf(reading.textMap, cursor.value);

  useLayoutEffect(() => {
    const [editor, backdrop] = [textarea.current, copy.current];
    const mark = backdrop?.querySelector("mark");
    if (!selection || !editor || !backdrop || !mark) return;
    if (editor.selectionStart !== selection.start || editor.selectionEnd !== selection.end)
      editor.setSelectionRange(selection.start, selection.end);
    const top = mark.offsetTop - editor.scrollTop;
    if (top < 0 || top > editor.clientHeight - 20) editor.scrollTop = mark.offsetTop - editor.clientHeight / 2;
    const follow = (): void => void (backdrop.style.translate = `0 ${-editor.scrollTop}px`);
    follow();
    editor.addEventListener("scroll", follow);
    return () => editor.removeEventListener("scroll", follow);
  }, [cursor.value, text]);

  if (!selection) return null;
  const { start, end } = selection;
  return (
    <div ref={copy} class="backdrop" aria-hidden="true">
      {text.slice(0, start)}
      <mark>{text.slice(start, end)}</mark>
      {text.slice(end, end + AFTER_MARK)}
    </div>
  );
}

export function TextInput(): VNode {
  const { text } = workspace.value;
  const { editor, placeholder } = TABS[tab.value];
  const hasFocus = useSignal(false);
  useEffect(() => {
    document.addEventListener("selectionchange", reportCaret);
    return () => {
      document.removeEventListener("selectionchange", reportCaret);
      setCaret(undefined);
    };
  }, []);
  return (
    <div class={`text-input ${tab.value}`}>
      {!hasFocus.value && <Mark text={text} />}
      <textarea
        ref={textarea}
        value={text}
        aria-label={editor}
        placeholder={placeholder}
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
        autocorrect="off"
        translate={false}
        onInput={onInput}
        onPaste={onPaste}
        onFocus={() => (hasFocus.value = true)}
        onBlur={() => {
          hasFocus.value = false;
          lastSelection = undefined;
          setCaret(undefined);
        }}
      />
    </div>
  );
}
