// The routes of the HTTP API that need no key.

import { Refusal, type TableMessage } from "@weiqian/sdk";
import type { Problem, StandingsPage, TournamentProgress } from "@weiqian/sdk/backend";

/** A request on a dead link can hang for minutes. */
const answerMs = 8000;

async function getJson<Answer>(address: string): Promise<Answer> {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), answerMs);
  let response: Response, body: unknown;
  try {
    response = await fetch(address, { signal: patience.signal });
    body = await response.json();
  } catch {
    throw new Refusal("offline", "the API gave no answer");
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return body as Answer;
  const { code, detail, retry_in_ms } = body as Problem;
  throw new Refusal(code, detail, retry_in_ms);
}

const get = <Answer>(path: string) => getJson<Answer>(`api/v1/${path}`);

export const getPinnedNotice = async () => (await getJson<{ text: string | null }>("notice.json")).text;

export const getProgress = (tournament: string) => get<TournamentProgress>(`tournaments/${tournament}/progress`);

export function getStandings(tournament: string, limit: number, cursor: string | null = null) {
  const from = cursor === null ? "" : `&cursor=${encodeURIComponent(cursor)}`;
  return get<StandingsPage>(`tournaments/${tournament}/standings?limit=${limit}${from}`);
}

export const getTable = (table: string) => get<TableMessage>(`tables/${table}`);
