import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { clearStorage, isPersistent, storageWarning } from "../state/storage.js";
import { Dialog, TextButton } from "../ui/controls.js";
import { Icon } from "../ui/Icon.js";

export function StorageWarning(): VNode {
  return (
    <p class="storage-warning error" role="status">
      {storageWarning.value !== undefined && <Icon name="warning" />}
      {storageWarning.value}
    </p>
  );
}

export function Footer(): VNode {
  const [isAsking, setAsking] = useState(false);
  return (
    <footer class="muted">
      Your text, files, models and settings are kept in this browser only.{" "}
      {isPersistent.value === true && "It has agreed to keep them. "}
      {isPersistent.value === false && "It may delete them when space runs low, so keep your own copies. "}
      <TextButton onClick={() => setAsking(true)}>Clear them</TextButton>
      {isAsking && (
        <Dialog title="Clear your work?" onClose={() => setAsking(false)}>
          <p>The page forgets the text, files and models of every tab, and its settings. Files on your disk stay.</p>
          <button type="button" class="primary" onClick={() => void clearStorage()}>
            Clear everything
          </button>
        </Dialog>
      )}
    </footer>
  );
}
