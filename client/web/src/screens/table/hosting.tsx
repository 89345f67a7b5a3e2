// What only the host of a private table can do, while its seating is open.

import { useSignal } from "@preact/signals";
import type { Seat, Table } from "@weiqian/sdk";
import { nameAt } from "../../app/table/narration";
import { useKept } from "../../app/browser/places";
import { session } from "../../app/session";
import { useTableSession } from "../../app/table/table-session";
import { catalogEntry } from "../../games/registry";
import { t } from "../../i18n/language";
import { Button, Choice, Dialog, Icon, Stepper, useTapGuard } from "../../ui";

const minuteMs = 60_000;
const longerClocksMs = [3 * minuteMs, 10 * minuteMs];
const noClock = 0;

export function clockName(ms: number | null): string {
  if (!ms) return t().lobby.noClock;
  return ms % minuteMs === 0 ? t().lobby.minutes(ms / minuteMs) : t().seconds(ms / 1000);
}

export function FreeSeatButton({ table, seat: { seat, name, bot } }: { table: Table; seat: Seat }) {
  const words = t().lobby;
  const tableSession = useTableSession();
  const asking = useSignal(false);
  // Seats move up when one is freed, which puts the next one's button under the finger.
  const guard = useTapGuard(`${seat} of ${table.seats.length}`);
  const free = () => tableSession.act({ type: "kick", seat, name });
  const label = words.free(nameAt(table, seat));
  const press = () => guard.tap(bot ? free : () => (asking.value = true));
  return (
    <>
      <button class="icon-button" aria-label={label} title={label} {...guard.attributes} onClick={press}>
        <Icon name="close" />
      </button>
      <Dialog open={asking} title={label} answers={[{ label: t().cancel }, { label: words.freeSeat, act: free }]}>
        <p>{words.freeSeatMeans}</p>
      </Dialog>
    </>
  );
}

function ClockChoice({ presentMs }: { presentMs: number }) {
  const tableSession = useTableSession();
  const asked = useSignal<string | null>(null);
  const leastMs = session.server.value?.limits.idle_timeout_ms ?? presentMs;
  const clocksMs = [leastMs, presentMs, ...longerClocksMs].filter((ms) => ms >= leastMs).sort((a, b) => a - b);
  const options = [...new Set([...clocksMs, noClock])].map((ms) => ({
    id: String(ms),
    name: { en: clockName(ms), zh: clockName(ms) },
  }));
  async function choose(id: string): Promise<void> {
    asked.value = id;
    await tableSession.send({ type: "set_clock", idle_timeout_ms: Number(id) });
    if (asked.value === id) asked.value = null;
  }
  return (
    <Choice label={t().lobby.clock} value={asked.value ?? String(presentMs)} options={options} onChange={choose} />
  );
}

export function HostControls({ table }: { table: Table }) {
  const words = t().lobby;
  const tableSession = useTableSession();
  const wantedBots = useKept("bots", 0);
  const { min_seats = 2, max_seats = table.seats.length } = catalogEntry(table.game)?.modes[table.mode] ?? {};
  const room = max_seats - table.seats.length;
  const bots = Math.min(wantedBots.value, room);
  const missing = table.expected?.length ?? 0;
  return (
    <>
      {table.idle_timeout_ms !== undefined && <ClockChoice presentMs={table.idle_timeout_ms ?? noClock} />}
      <Stepper
        label={missing > 0 ? words.addBotsNow : words.addBots}
        value={bots}
        least={0}
        most={room}
        onChange={(n) => (wantedBots.value = n)}
      />
      {table.seats.length + bots < min_seats ? (
        <p class="aside centred">{words.needTwo}</p>
      ) : (
        <div class="start">
          <Button
            look={missing > 0 ? undefined : "primary"}
            label={missing > 0 ? words.startWithout : words.start}
            meaning={`${table.seats.length} seated, ${missing} missing`}
            onClick={() => tableSession.act({ type: "start", bots })}
          />
        </div>
      )}
    </>
  );
}
