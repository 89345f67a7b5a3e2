import type { TournamentMessage } from "./messages.generated.js";

export const isRunning = ({ status }: Pick<TournamentMessage, "status">): boolean =>
  status !== "over" && status !== "cancelled";

/** Whether the server will say more of this tournament. Somebody who is `out` may yet be needed to make up the final. */
export const isEntered = (tournament: TournamentMessage): boolean =>
  isRunning(tournament) && tournament.you.status !== "withdrawn" && tournament.you.status !== "removed";
