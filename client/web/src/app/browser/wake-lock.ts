/* eslint-disable weiqian/old-browsers -- the wake lock is used only where it exists */

import { effect, signal, type ReadonlySignal } from "@preact/signals";

/** Keeps the screen on while `wanted`. Browsers allow that only over HTTPS, and may refuse it to save the battery. */
export function keepScreenAwake(wanted: ReadonlySignal<boolean>): void {
  if (!("wakeLock" in navigator)) return;
  // The browser lets go of the lock whenever the page is hidden.
  const visible = signal(!document.hidden);
  document.addEventListener("visibilitychange", () => (visible.value = !document.hidden));
  effect(() => {
    if (!wanted.value || !visible.value) return;
    const lock = navigator.wakeLock.request("screen").catch(() => null);
    return () => void lock.then((held) => held?.release());
  });
}
