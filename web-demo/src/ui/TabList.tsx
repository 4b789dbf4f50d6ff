import type { VNode } from "preact";

interface Props<Name> {
  label: string;
  /** Of the tabs' ids, and their class. */
  prefix: string;
  /** The id of the element that they switch. */
  panel: string;
  tabs: [Name, title: string][];
  value: Name;
  onChange: (name: Name) => void;
}

export function TabList<Name extends string>({ label, prefix, panel, tabs, value, onChange }: Props<Name>): VNode {
  function onKeyDown(event: KeyboardEvent): void {
    const index = tabs.findIndex(([name]) => name === value);
    const target = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    const [name] = target === undefined ? [] : (tabs.at(target % tabs.length) ?? []);
    if (name === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    onChange(name);
    document.getElementById(`${prefix}-${name}`)?.focus();
  }
  return (
    <div class={`tabs ${prefix}-tabs`} role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {tabs.map(([name, title]) => (
        <button
          key={name}
          type="button"
          id={`${prefix}-${name}`}
          role="tab"
          aria-selected={name === value}
          aria-controls={panel}
          tabIndex={name === value ? 0 : -1}
          onClick={() => onChange(name)}
        >
          {title}
        </button>
      ))}
    </div>
  );
}
