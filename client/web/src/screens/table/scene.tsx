// What the games' boards share, whether they show a live table or a replay.

import type { Beat, EmotedEvent, ReplayMessage, Seat, Table, TableEvent } from "@weiqian/sdk/internal";
import type { Countdown } from "../../app/countdown";
import { narrate, distinctName } from "../../app/table/narration";
import type { TableSession } from "../../app/table/table-session";
import { named, t } from "../../i18n/language";
import { classes } from "../../ui";

/** What is happening at a table, beyond its state. */
export interface Scene<State = unknown> {
  recent: Beat<State>[];
  /** As in `EventLog`. It may be ahead of the picture. */
  log: TableEvent[];
  /** As in `Pacer`. */
  moving: TableEvent | null;
  fresh: TableEvent | null;
  emotes: EmotedEvent[];
  /** In a replay, the whole game, for showing what its players could not yet see. */
  replay?: ReplayMessage;
}

export type BoardProps<State = unknown> = { table: Table<State>; scene: Scene<State> };

export const sceneAt = ({ pacer, log, emotes }: TableSession): Scene => ({
  recent: pacer.recent.value,
  log: Object.values(log.events.value),
  moving: pacer.moving.value,
  fresh: pacer.fresh.value,
  emotes: emotes.value,
});

const linesShown = 3;
export const urgentSeconds = 10;

export function Commentary({ scene, otherwise }: { scene: Scene; otherwise: string }) {
  const lines = scene.recent.flatMap((beat) =>
    narrate(beat).map(({ text }, part) => ({ text, key: `${beat.event.seq}.${part}` })),
  );
  return (
    <div class="commentary" role="log">
      {lines.length === 0 && <p key="none">{otherwise}</p>}
      {lines.slice(-linesShown).map(({ text, key }) => (
        <p key={key}>{text}</p>
      ))}
    </div>
  );
}

export function Seconds({ clock }: { clock: Countdown }) {
  const seconds = clock.seconds.value;
  return (
    seconds !== null && (
      <span class={classes("seconds", seconds <= urgentSeconds && "urgent")} role="timer">
        {t().seconds(seconds)}
      </span>
    )
  );
}

function tagOf({ mode, you, status }: Table, seat: Seat): string | null {
  const words = t().table.tags;
  if (seat.left) return words.left;
  if (seat.bot) return null;
  if (seat.stalled && status !== "over") return words.stalled;
  if (you.includes(seat.seat)) return mode === "local" ? null : words.you;
  if (status === "over") return null;
  return !seat.connected ? words.away : seat.auto ? words.auto : null;
}

/** Where a name is cut short, a number or tag at its end stays in view: it is all that tells bots or namesakes apart. */
export function ShortName({ name }: { name: string }) {
  const [, stem, number] = /^(.*?\D)(\d{1,2}号?|#\w{3})$/.exec(name) ?? [];
  if (!number) return <bdi>{name}</bdi>;
  return (
    <bdi class="numbered">
      <span>{stem}</span>
      {number}
    </bdi>
  );
}

export function SeatName({ table, seat }: { table: Table; seat: Seat }) {
  const tag = tagOf(table, seat);
  return (
    <span class="seat-name">
      <ShortName name={distinctName(table, seat)} />
      {tag && <span class="tag">{tag}</span>}
    </span>
  );
}

/** The commentary reads emotes out, so the bubble is for the eye alone. */
export function Bubble({ scene, seat }: { scene: Scene; seat: number }) {
  const said = scene.emotes.find((event) => event.seat === seat);
  return (
    said && (
      <span key={said.seq} class="bubble" aria-hidden="true">
        {named(t().emotes, said.emote)}
      </span>
    )
  );
}
