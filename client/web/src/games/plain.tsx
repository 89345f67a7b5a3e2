// The view of a game that has no module. The server puts the position and the moves into words, in `overview`.

import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { isRefusal, type OverviewMessage, type Table } from "@weiqian/sdk";
import { useTableSession } from "../app/table/table-session";
import { local, t } from "../i18n/language";
import { ActionBar } from "../screens/table/action-bar";
import { Bubble, Commentary, SeatName, Seconds, type BoardProps } from "../screens/table/scene";
import { Button, classes, Portrait } from "../ui";
import type { GameView } from "./view";

/** Events can come much faster than a client may send requests. */
const restMs = 200;

function useOverview({ table, epoch, seq }: Table): OverviewMessage | null {
  const { connection } = useTableSession();
  const overview = useSignal<OverviewMessage | null>(null);
  const due = useSignal(true);
  useLayoutEffect(() => void (due.value = true), [epoch, seq]);
  useLayoutEffect(() => {
    const timer = setInterval(() => {
      if (!due.value || connection.status !== "online") return;
      due.value = false;
      connection.request({ type: "overview", table }).then(
        (reply) => (overview.value = reply),
        (error) => (due.value ||= isRefusal(error, "offline", "rate_limited", "unavailable")),
      );
    }, restMs);
    return () => clearInterval(timer);
  }, []);
  return overview.value;
}

function Summary({ overview }: { overview: OverviewMessage | null }) {
  if (!overview?.summary.length) return null;
  return (
    <div class="panel medium" role="status">
      {overview.summary.map((line) => (
        <p>{local(line)}</p>
      ))}
    </div>
  );
}

function Play({ table, scene }: BoardProps) {
  const words = t().table;
  const tableSession = useTableSession();
  const overview = useOverview(table);
  const answered = useSignal<OverviewMessage | null>(null);
  useLayoutEffect(() => void (overview && tableSession.clock.set(overview.timeout_ms)), [overview]);
  const choices = overview && overview !== answered.value ? overview.choices : [];
  const prompt = choices.length > 0 ? words.yourTurn : words.waitingForOthers;
  async function choose({ request }: (typeof choices)[number]): Promise<void> {
    answered.value = overview;
    if (!(await tableSession.act(request))) answered.value = null;
  }
  return (
    <>
      <div class="plain medium">
        <ol class="seats" aria-label={words.seats}>
          {table.seats.map((seat) => (
            <li class={classes("seat", overview?.awaited.includes(seat.seat) && "due", seat.left && "out")}>
              <SeatName table={table} seat={seat} />
              <span class="score">
                <b>{overview ? (overview.scores[seat.seat] ?? 0) : "–"}</b>
              </span>
              <Bubble scene={scene} seat={seat.seat} />
            </li>
          ))}
        </ol>
        <Summary overview={overview} />
        <div class="buttons">
          {choices.map((choice) => (
            <Button look="primary" label={local(choice.label)} onClick={() => choose(choice)} />
          ))}
        </div>
        <Commentary scene={scene} otherwise="" />
      </div>
      <ActionBar>
        <p class="prompt">
          <span role="status">{table.status === "waiting" ? words.gettingReady : prompt}</span>{" "}
          <Seconds clock={tableSession.clock} />
        </p>
      </ActionBar>
    </>
  );
}

export const plainView: GameView = {
  model: { reduce: (state) => state },
  words: () => ({}),
  Hero: () => <Portrait animal="lion" />,
  Play,
  Epilogue: ({ table }) => <Summary overview={useOverview(table)} />,
};
