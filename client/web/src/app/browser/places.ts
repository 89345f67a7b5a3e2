// Where the reader was on each entry of the tab's history, so that Back and a reload return to the same spot.
// The browser cannot restore the scroll by itself, since a screen has no height until the server has answered.

import { useSignal, type Signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { Stored } from "./storage";

interface Place {
  hash: string;
  scrollY: number;
  kept: Record<string, unknown>;
}

const stored = new Stored<(Place | null)[]>("sessionStorage", "places");
const newPlace = (): Place => ({ hash: location.hash, scrollY: 0, kept: {} });

/** How many of this site's entries lie behind the present one. Each entry holds its own in `history.state`. */
let depth = -1;
let place = newPlace();
let scrollDue: number | null = null;

/** What `history.state` holds. An entry that the browser has just made for a link holds nothing yet. */
export const presentEntry = () => (history.state ?? {}) as { depth?: number; dialog?: true };

export const presentHash = (): string => place.hash;

export const isFirstPlace = (): boolean => depth === 0;

export function savePlace(): void {
  const places = stored.read() ?? [];
  places[depth] = { ...place, scrollY: scrollDue ?? scrollY };
  stored.write(places);
}

export function enterPlace(): void {
  if (depth >= 0) savePlace();
  const known = presentEntry().depth;
  const saved = known === undefined ? null : stored.read()?.[known];
  // A link to the present address adds no entry.
  depth = known ?? (depth >= 0 && place.hash === location.hash ? depth : depth + 1);
  history.replaceState({ ...presentEntry(), depth }, "");
  history.scrollRestoration = "manual";
  place = saved?.hash === location.hash ? saved : newPlace();
  scrollDue = place.scrollY || null;
}

export function renewPlace(): void {
  place = newPlace();
  scrollDue = null;
}

/** Call when a screen has grown. It scrolls as far towards the reader's spot as there is room. */
export function restoreScroll(): void {
  if (scrollDue === null) return;
  scrollTo(0, scrollDue);
  if (Math.abs(scrollY - scrollDue) < 1) scrollDue = null;
}

/** A signal that has its last value again when the reader comes back to this entry of the history. */
export function useKept<T>(name: string, initial: T): Signal<T> {
  const value = useSignal((place.kept[name] as T | undefined) ?? initial);
  // Not useSignalEffect, which waits for the next frame: a reload can come sooner.
  useLayoutEffect(() => value.subscribe((latest) => (place.kept[name] = latest)), [name, value]);
  return value;
}
