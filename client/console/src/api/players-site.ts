// Links for players lead to the players' port, whose public address the console cannot tell from its own.

import { signal } from "@preact/signals";
import { Stored } from "../shared";
import { api, bodyOf, type Schemas } from "./client";

const stored = new Stored<string>("localStorage", "console.players-url");
const typed = signal(stored.read());
const reported = signal<Schemas["Health"]["players_address"] | null>(null);

export async function readPlayersSite(): Promise<void> {
  reported.value = (await bodyOf(api.GET("/api/v1/admin/health"))).players_address;
}

/** Gives `answer` once `playersSite` can be used. */
export async function withPlayersSite<T>(answer: Promise<T>): Promise<T> {
  return (await Promise.all([answer, reported.peek() ?? readPlayersSite()]))[0];
}

export function setPlayersUrl(url: string): void {
  stored.write((typed.value = url));
}

/** The server's `players-url`; or else what was typed on this device; or else a guess. */
export function playersSite() {
  const { url, port, loopback_only } = reported.value!;
  const given = url ?? typed.value;
  const address = new URL(given ?? `http://${location.hostname}:${port}/`);
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(address.hostname);
  return {
    url: address.origin + address.pathname,
    isFixed: url !== null,
    /** Whether a player's phone is sure not to reach it. */
    isUnreachable: isLocal || (given === null && loopback_only),
  };
}

export const playersLink = (route: string): string => `${playersSite().url}#${route}`;
