import type { Table } from "@weiqian/sdk";
import type { SeatNote } from "../../app/table/lobby-seat";
import { session } from "../../app/session";
import { useTableSession } from "../../app/table/table-session";
import { sentences, t } from "../../i18n/language";
import { Button, Notice, Page } from "../../ui";
import { EntryAtTable, EntryStatus } from "../tournament/status";
import { HomeButton } from "./result";

/** A game ends when one seat is left, or no person. The leaver is not sent that end. */
function goesOn({ seats }: Table): boolean {
  const staying = seats.filter((seat) => !seat.left);
  return staying.length > 1 && staying.some((seat) => !seat.bot);
}

/** For a player who is out of a game. */
export function Forfeited({ table }: { table: Table }) {
  const words = t().unseated;
  const why = useTableSession().departure.value;
  const entry = session.entries.at(table);
  if (entry?.you.status === "removed") return <EntryStatus news={entry} />;
  // Only the tournament tells a leaver that the game has ended.
  const watchable = goesOn(table) && (!entry || entry.you.table === table.table);
  return (
    <>
      <Notice animal="musk_deer" alert={words.out}>
        <p>{sentences(why === "idle" ? words.timedOut : words.timedOutOrLeft, goesOn(table) && words.goesOn)}</p>
        <div class="buttons">
          <HomeButton />
          <Button look="primary" label={watchable ? words.watch : words.seeResult} href={`#watch/${table.table}`} />
        </div>
      </Notice>
      {table.tournament && <EntryAtTable tournament={table.tournament} />}
    </>
  );
}

export function LostSeatScreen({ seat: { code, kicked } }: { seat: SeatNote }) {
  const words = t().unseated;
  return (
    <Page title={t().appName} lead={null}>
      <Notice animal="musk_deer" alert={words.lostSeat}>
        <p>{kicked ? words.kicked : words.wasAway}</p>
        <div class="buttons">
          <HomeButton />
          {!kicked && code && <Button look="primary" label={words.sitAgain} href={`#join/${code}`} />}
        </div>
      </Notice>
    </Page>
  );
}
