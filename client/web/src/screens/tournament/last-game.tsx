import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { HistoryEntry, TournamentMessage } from "@weiqian/sdk";
import { session } from "../../app/session";
import { tournamentWords } from "../../i18n/tournament";

/** How the entrant's last table went, which a phone that slept through it never showed. */
export function LastGame({ news: { tournament, round, tables_playing, you } }: { news: TournamentMessage }) {
  const words = tournamentWords();
  const last = useSignal<HistoryEntry | undefined>(undefined);
  useLayoutEffect(() => {
    session.connection.request({ type: "history", limit: 5 }).then(
      ({ entries }) => (last.value = entries.find((entry) => entry.tournament === tournament)),
      () => undefined, // The page stands without it.
    );
  }, [round, tables_playing === 0, session.status.value === "online"]);
  const game = last.value;
  if (you.missed !== null && you.missed >= (game?.round ?? 0)) return <p>{words.missed(you.missed)}</p>;
  if (!game?.round) return null;
  if (game.reason === "idle") return <p>{words.timedOutIn(game.round)}</p>;
  if (game.reason === "quit") return <p>{words.quitIn(game.round)}</p>;
  return game.rank === null ? null : <p>{words.placedIn(game.round, game.rank, game.seats)}</p>;
}
