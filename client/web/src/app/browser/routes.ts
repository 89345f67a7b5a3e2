// Routes live in the URL's fragment, so the server has one page to serve and an invitation's code never reaches a log.

import { signal } from "@preact/signals";
import { followDialogEntry, noteEntry } from "./dialog-entry";
import { enterPlace, isFirstPlace, renewPlace } from "./places";
import { isSiteLink } from "./site-link";

/** The parts of `#page/argument/detail`. */
export interface Route {
  page: string;
  argument: string;
  detail: string;
}

export function parseRoute(fragment: string): Route {
  // Chat programs run punctuation and tracking parameters into the end of a link.
  const [, page = "", argument = "", detail = ""] = /^#?\/?(\w*)\/?([\w-]*)\/?([\w-]*)/.exec(fragment) ?? [];
  return { page, argument, detail };
}

export const route = signal(parseRoute(location.hash));

export const linkTo = (address: string): string => `${location.origin}${location.pathname}#${address}`;

/** Whether the links made here would lead another device to itself. */
export const onLoopback = /^((.*\.)?localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);

/** The big screen and an onlooker's table have no player, so they share nothing with the other pages but their looks. */
const hasNoPlayer = (): boolean => ["screen", "view"].includes(parseRoute(location.hash).page);

/** Takes up the browser's address, after a link, Back or Forward. */
export function followAddress(): void {
  // It may be another member's, or nobody's, so the page starts afresh.
  if (isSiteLink() || hasNoPlayer()) return location.reload();
  if (followDialogEntry()) return;
  enterPlace();
  noteEntry();
  route.value = parseRoute(location.hash);
}

/** Changes the route as a link would. */
export function pushRoute(address: string): void {
  history.pushState({ ...history.state, depth: undefined, dialog: undefined }, "", `#${address}`);
  followAddress();
}

/** Changes the route without adding to the history, for a page that Back should not return to. */
export function replaceRoute(address: string): void {
  if (location.hash.slice(1) === address) return;
  history.replaceState(history.state, "", address ? `#${address}` : location.pathname + location.search);
  renewPlace();
  route.value = parseRoute(address);
}

/** Returns a `replaceRoute` for when the server has answered. It leaves alone whoever has gone elsewhere by then. */
export function replaceRouteLater(): typeof replaceRoute {
  const from = route.value;
  return (address) => {
    if (route.value === from) replaceRoute(address);
  };
}

/** Does what the browser's Back does, unless that would leave the site: then it goes home. */
export function goBack(): void {
  if (isFirstPlace()) replaceRoute("");
  else history.back();
}
