// The key that this browser is signed in with. It goes in one header, to the page's own server, and nowhere else.

import { signal } from "@preact/signals";
import { Stored } from "../shared";

const ofTab = new Stored<string>("sessionStorage", "console.key");
const ofDevice = new Stored<string>("localStorage", "console.key");

export const key = signal(ofTab.read() ?? ofDevice.read());

/** Whether it was the server that ended the last sign-in. */
export const wasRevoked = signal(false);

export function signIn(secret: string, remember: boolean): void {
  (remember ? ofDevice : ofTab).write(secret);
  wasRevoked.value = false;
  key.value = secret;
}

export function signOut(): void {
  if (ofDevice.read() === key.value) ofDevice.write(null);
  ofTab.write(null);
  key.value = null;
}

// Signing out of a shared computer must hold in its other tabs too.
addEventListener("storage", () => {
  if (ofTab.read() === null && ofDevice.read() === null) key.value = null;
});
