import { createRef, type TargetedClipboardEvent, type TargetedInputEvent, type VNode } from "preact";
import { TABS } from "../catalog/tabs.js";
import { MAX_TEXT_LENGTH } from "../limits.js";
import { tab, update, workspace } from "../state/workspace.js";

const textarea = createRef<HTMLTextAreaElement>();

/** Selects the tag, or else the character, at an offset. */
export function selectInEditor(offset: number): void {
  const editor = textarea.current;
  const tag = /^<\/?\w+>/.exec(editor?.value.slice(offset, offset + 40) ?? "");
  editor?.focus();
  editor?.setSelectionRange(offset, offset + (tag?.[0].length ?? 1));
}

function onInput({ currentTarget: { value, selectionStart }, data }: TargetedInputEvent<HTMLTextAreaElement>): void {
  update({ text: value, editedAt: Math.max(0, selectionStart - (data?.length ?? 0)) });
}

/** A pasted genome must never reach the text area, which would freeze the page. */
function onPaste(event: TargetedClipboardEvent<HTMLTextAreaElement>): void {
  const pasted = event.clipboardData?.getData("text/plain") ?? "";
  if (pasted.length <= MAX_TEXT_LENGTH) return;
  event.preventDefault();
  const { value, selectionStart, selectionEnd } = event.currentTarget;
  update({
    text: value.slice(0, selectionStart) + pasted.replace(/\r\n?/g, "\n") + value.slice(selectionEnd),
    editedAt: selectionStart,
  });
}

export function TextInput(): VNode {
  const { text } = workspace.value;
  const { editor, placeholder } = TABS[tab.value];
  if (text.length > MAX_TEXT_LENGTH) {
    return (
      <div class="open-file">
        <span>This text is too long to edit here. All of it is read.</span>
        <button type="button" onClick={() => update({ text: "", record: 0 })}>
          Clear
        </button>
      </div>
    );
  }
  return (
    <textarea
      key={tab.value}
      ref={textarea}
      class={tab.value}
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
    />
  );
}
