import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Seat, Table } from "@weiqian/sdk";
import { nameAt } from "../../app/table/narration";
import { linkTo, onLoopback } from "../../app/browser/routes";
import { t } from "../../i18n/language";
import { Button, Dialog, pictures, QrCode, ShareLink } from "../../ui";
import { clockName, FreeSeatButton, HostControls } from "./hosting";
import { SeatName } from "./scene";

function Invitation({ code }: { code: string }) {
  const words = t().lobby;
  const showing = useSignal(false);
  const url = linkTo(`join/${code}`);
  return (
    <div class="panel narrow centred">
      <h2>{words.invite}</h2>
      <p class="code">{code}</p>
      <ShareLink label={words.link} url={url} />
      <Button label={words.showQr} onClick={() => (showing.value = true)} />
      {onLoopback && <p class="aside">{words.loopback}</p>}
      <Dialog open={showing} title={words.scan}>
        <QrCode label={words.qr} text={url} />
        <p class="code centred">{code}</p>
      </Dialog>
    </div>
  );
}

function GuestNotes({ table, host, expecting }: { table: Table; host: Seat | undefined; expecting: boolean }) {
  const words = t().lobby;
  const clock = table.idle_timeout_ms;
  return (
    <>
      {host?.connected === false && <p class="aside centred">{words.hostAway(nameAt(table, host.seat))}</p>}
      {host?.connected && !expecting && <p class="aside centred">{words.waitingFor(nameAt(table, host.seat))}</p>}
      {clock !== undefined && <p class="aside centred">{words.clockIs(clockName(clock))}</p>}
    </>
  );
}

export function Company({ table }: { table: Table }) {
  const words = t().lobby;
  const host = table.seats.find((seat) => seat.host);
  const hosting = host !== undefined && table.you.includes(host.seat);
  const expecting = !!table.expected?.length;
  const faces = [...pictures.values()];
  return (
    <div class="panel narrow">
      <h2 aria-live="polite">{words.seated(table.seats.length)}</h2>
      <ol class="guests">
        {table.seats.map((seat) => (
          <li key={seat.player ?? seat.name}>
            <img class="animal" src={faces[seat.seat % faces.length]} alt="" />
            <SeatName table={table} seat={seat} />
            {seat.host && <span class="aside">{words.host}</span>}
            {hosting && !seat.host && <FreeSeatButton table={table} seat={seat} />}
          </li>
        ))}
        {table.expected?.map(({ player, name }) => (
          <li key={`expected ${player}`} class="expected">
            <span class="animal" />
            <span class="seat-name">
              <bdi>{name}</bdi>
            </span>
            <span class="aside">{words.expected}</span>
          </li>
        ))}
      </ol>
      {expecting && <p class="aside centred">{words.startsWhenAllCome}</p>}
      {hosting ? <HostControls table={table} /> : <GuestNotes table={table} host={host} expecting={expecting} />}
    </div>
  );
}

/** A private table while its seating is open. At a rematch the company matters more than the invitation. */
export function Lobby({ table }: { table: Table }) {
  useLayoutEffect(() => () => scrollTo(0, 0), []);
  const invitation = table.code && <Invitation code={table.code} />;
  const rematch = !!table.expected?.length;
  return (
    <>
      {!rematch && invitation}
      <Company table={table} />
      {rematch && invitation}
    </>
  );
}
