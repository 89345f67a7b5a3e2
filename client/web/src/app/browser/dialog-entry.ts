// A dialog adds an entry to the tab's history, at the same address, so that a phone's Back closes it.
// Closed another way, it leaves the entry to be stepped over: taking it away would race with the next change of route.

import { presentEntry, presentHash } from "./places";

let close: (() => void) | null = null;
let entry = presentEntry();

/** Has Back call `closeDialog`, until the function returned is called. */
export function closeOnBack(closeDialog: () => void): () => void {
  if (!presentEntry().dialog) history.pushState({ ...presentEntry(), dialog: true }, "");
  entry = presentEntry();
  close = closeDialog;
  return () => {
    if (close === closeDialog) close = null;
  };
}

export function noteEntry(): void {
  entry = presentEntry();
}

/** Deals with a step between a screen's entry and its dialog's. Returns false for any other step. */
export function followDialogEntry(): boolean {
  const [from, to] = [entry, presentEntry()];
  if (from.depth !== to.depth || from.dialog === to.dialog) return false;
  entry = to;
  // The route may have been replaced on the other entry.
  history.replaceState(to, "", presentHash() || location.pathname + location.search);
  if (to.dialog) history.forward();
  else if (close) close();
  else history.back();
  return true;
}
