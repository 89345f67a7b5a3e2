import { signal } from "@preact/signals";
import type { CatalogEntry } from "@weiqian/sdk";
import { local } from "../shared";
import { api, bodyOf } from "./client";

/** The server's games, the default first. */
export const games = signal<CatalogEntry[]>([]);

export async function loadGames(): Promise<CatalogEntry[]> {
  return (games.value = (await bodyOf(api.GET("/api/v1/games"))).games);
}

/** Gives `answer` once `gameName` can be used. */
export async function withGames<T>(answer: Promise<T>): Promise<T> {
  return (await Promise.all([answer, games.peek().length > 0 || loadGames()]))[0];
}

export function gameName(game: string): string {
  const entry = games.value.find(({ id }) => id === game);
  return entry ? local(entry.name) : game;
}

/** Its id, once it has been removed. */
export function rulesetName(game: string, ruleset: string): string {
  const entry = games.value.find(({ id }) => id === game)?.rulesets.find(({ id }) => id === ruleset);
  return entry ? local(entry.name) : ruleset;
}
