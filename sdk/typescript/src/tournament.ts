import type { TournamentMessage } from "./messages.generated.js";

export const isRunning = ({ status }: Pick<TournamentMessage, "status">): boolean =>
  status !== "over" && status !== "cancelled";

/** Whether a newcomer may still enter. A Swiss tournament takes latecomers until its last round begins. */
export function takesEntries(tournament: Pick<TournamentMessage, "status" | "format" | "round" | "rounds">): boolean {
  const { status, format, round, rounds } = tournament;
  return status === "open" || (status === "playing" && format === "swiss" && round < rounds);
}

/** Whether the server will say more of this tournament. Somebody who is `out` may yet be needed to make up the final. */
export const isEntered = (tournament: TournamentMessage): boolean =>
  isRunning(tournament) && tournament.you.status !== "withdrawn" && tournament.you.status !== "removed";
