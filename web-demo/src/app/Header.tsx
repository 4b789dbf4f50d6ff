import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { reasonOf } from "../base/failure.js";
import { listed } from "../base/wording.js";
import icon from "../icon.svg";
import { makeLink } from "../state/link.js";
import { theme } from "../state/preferences.js";
import { problem, tool } from "../state/workspace.js";
import { CopyButton, Dialog, IconButton } from "../ui/controls.js";
import { Icon } from "../ui/Icon.js";

/** The page follows the system's theme until this is pressed. */
function switchTheme(): void {
  const isDark = theme.value ? theme.value === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  theme.value = isDark ? "light" : "dark";
}

function Share(): VNode {
  const [link, setLink] = useState<ReturnType<typeof makeLink> | undefined>(undefined);
  function share(): void {
    try {
      setLink(makeLink());
    } catch (error) {
      problem.value = { message: `This cannot be shared: ${reasonOf(error)}.` };
    }
  }
  return (
    <>
      <button type="button" onClick={share}>
        <Icon name="link" />
        Share
      </button>
      {link !== undefined && (
        <Dialog title="Share a link" onClose={() => setLink(undefined)}>
          <div class="actions">
            <input readOnly aria-label="Link" value={link.href} onFocus={(event) => event.currentTarget.select()} />
            <CopyButton label="Copy link" text={() => link.href} />
          </div>
          <p class="muted">
            The input is in the link itself, after the #, which a browser sends to no server. Anyone who gets the link
            can read it.
          </p>
          {link.leftOut.length > 0 && <p class="error">The link leaves out {listed(link.leftOut)}.</p>}
        </Dialog>
      )}
    </>
  );
}

export function Header(): VNode {
  return (
    <header>
      <h1>
        <img src={icon} alt="" width={26} height={26} />
        scitok
      </h1>
      <p class="tagline">A model reads numbers. See how your sequence is cut into tokens, and the id of each.</p>
      <p class="promise muted">
        <Icon name="lock" />
        Your input never leaves this browser
      </p>
      <div class="actions">
        {!tool.value && <Share />}
        <IconButton icon="theme" label="Switch between light and dark" onClick={switchTheme} />
      </div>
    </header>
  );
}
