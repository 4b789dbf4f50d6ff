import type { ButtonHTMLAttributes, ComponentChildren, VNode } from "preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { grouped } from "../base/wording.js";
import { Icon, type IconName } from "./Icon.js";

export function IconButton(props: { icon: IconName; label: string; onClick: () => void }): VNode {
  return (
    <button type="button" class="quiet square" aria-label={props.label} title={props.label} onClick={props.onClick}>
      <Icon name={props.icon} />
    </button>
  );
}

/** A button that looks like a link, for use in a sentence. */
export const TextButton = (props: { onClick: () => void; children: ComponentChildren }): VNode => (
  <button type="button" class="text" onClick={props.onClick}>
    {props.children}
  </button>
);

/** Goes through `count` things, of which `index` is on show. */
export function Stepper(props: { noun: string; index: number; count: number; onStep: (step: number) => void }): VNode {
  return (
    <span class="stepper">
      <IconButton icon="previous" label={`Previous ${props.noun}`} onClick={() => props.onStep(-1)} />
      {grouped(props.index + 1)} of {grouped(props.count)}
      <IconButton icon="next" label={`Next ${props.noun}`} onClick={() => props.onStep(1)} />
    </span>
  );
}

/** A file that is in use. `children` name it. */
export function OpenFile(props: { noun: string; onClose: () => void; children: ComponentChildren }): VNode {
  return (
    <div class="open-file">
      <Icon name="file" />
      {props.children}
      <IconButton icon="close" label={`Close the ${props.noun}`} onClick={props.onClose} />
    </div>
  );
}

/** `find` gives the index of what was typed, or why there is none. */
export function GoTo(props: {
  noun: string;
  find: (typed: string) => number | string;
  onFind: (index: number) => void;
}): VNode {
  const [miss, setMiss] = useState("");
  const label = `Go to ${props.noun}`;
  const go = onFields((field) => {
    const found = props.find(field("place"));
    setMiss(typeof found === "string" ? found : "");
    if (typeof found === "number") props.onFind(found);
  });
  return (
    <form class="go-to" onSubmit={go} onInput={() => setMiss("")}>
      <span class="error" role="status">
        {miss}
      </span>
      <input name="place" aria-label={label} placeholder={label} autocomplete="off" enterKeyHint="go" />
    </form>
  );
}

export const DownloadButton = ({ children, ...props }: ButtonHTMLAttributes): VNode => (
  <button type="button" {...props}>
    <Icon name="download" />
    {children}
  </button>
);

export const Figure = (props: { name: string; isOver?: boolean; children: string }): VNode => (
  <div class={props.isOver ? "over" : undefined}>
    <dt>{props.name}</dt>
    <dd>{props.children}</dd>
  </div>
);

/** A tokenizer's number, which ties its card to its lane and its notices. */
export const Badge = ({ slot }: { slot: number }): VNode => <span class="badge">{slot + 1}</span>;

export function Segments<Value>(props: {
  label: string;
  options: [Value, ComponentChildren][];
  value: Value;
  onChange: (value: Value) => void;
}): VNode {
  const name = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={props.label}>
      {props.options.map(([value, text]) => (
        <label>
          <input type="radio" name={name} checked={value === props.value} onChange={() => props.onChange(value)} />
          {text}
        </label>
      ))}
    </div>
  );
}

export function Checkbox(props: {
  id?: string;
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}): VNode {
  return (
    <label class="checkbox">
      <input
        id={props.id}
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

/** `children` take the place of the icon and the label. */
export function FileButton(props: {
  label?: string;
  multiple?: boolean;
  onPick: (files: File[]) => void;
  children?: ComponentChildren;
}): VNode {
  const input = useRef<HTMLInputElement>(null);
  function pick(element: HTMLInputElement): void {
    const files = Array.from(element.files ?? []);
    // Or the same file could not be picked twice.
    element.value = "";
    if (files.length > 0) props.onPick(files);
  }
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        {props.children ?? <Icon name="file" />}
        {props.label}
      </button>
      <input ref={input} type="file" hidden multiple={props.multiple} onChange={(event) => pick(event.currentTarget)} />
    </>
  );
}

/** Resolves to whether it worked: a page that is not served over HTTPS has no clipboard. */
async function copy(text: string | Promise<Blob>): Promise<boolean> {
  try {
    if (typeof text === "string") await navigator.clipboard.writeText(text);
    else await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
    return true;
  } catch {
    return false;
  }
}

export function CopyButton({ label, text }: { label: string; text: () => string | Promise<Blob> }): VNode {
  const [worked, setWorked] = useState<boolean | undefined>(undefined);
  useEffect(() => {
    const timer = setTimeout(() => setWorked(undefined), 2500);
    return () => clearTimeout(timer);
  }, [worked]);
  return (
    <>
      <button type="button" onClick={() => void copy(text()).then(setWorked)}>
        <Icon name={worked ? "check" : "copy"} />
        {label}
      </button>
      <span role="status" class={worked === false ? "error" : "unseen"}>
        {worked !== undefined && (worked ? "Copied" : "The browser did not allow copying.")}
      </span>
    </>
  );
}

/** Closing, rather than just removing, gives the focus back to the button that opened it. */
export const closeDialog = (): void => document.querySelector("dialog")?.close();

export function Dialog(props: { title: string; onClose: () => void; children: ComponentChildren }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  // Before the next key can move the focus, which closing gives back.
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={heading} onClose={props.onClose}>
      <div class="bar">
        <h2 id={heading}>{props.title}</h2>
        <IconButton icon="close" label="Close" onClick={() => dialog.current?.close()} />
      </div>
      {props.children}
    </dialog>
  );
}

/** A submit handler that gets the form's fields, trimmed. */
export const onFields =
  (handle: (field: (name: string) => string) => void) =>
  (event: Event & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    handle((name) => ((fields.get(name) as string | null) ?? "").trim());
  };
