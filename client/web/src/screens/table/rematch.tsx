import { isPlaying } from "@weiqian/sdk/internal";
import { route } from "../../app/browser/routes";
import { session } from "../../app/session";
import { t } from "../../i18n/language";
import { Button } from "../../ui";

export function RematchButton({ table }: { table: string }) {
  if (!session.rematches.allowed) return null;
  const missed = session.rematches.missed.value[table];
  if (missed) return <Button look="primary" label={t().result.watchRematch} href={`#watch/${missed}`} />;
  const ask = () => session.rematches.ask(session.connection, table);
  return <Button look="primary" label={t().result.rematch} meaning={table} onClick={ask} />;
}

/** The offer to follow one game, beside that game's result. */
export function RematchPrompt({ table }: { table: string }) {
  const offer = session.rematches.offers.value.find((offer) => offer.table === table);
  return (
    offer && (
      <p class="prompt" role="alert">
        {t().result.rematchOffered(offer.name)}
      </p>
    )
  );
}

/** An offer for somebody who has walked away from the result, on whichever screen they are. */
export function RematchBanner() {
  const { declined } = session.rematches;
  const { table } = session;
  if ((table && isPlaying(table)) || session.entries.contending || session.status.value !== "online") return null;
  const besideResult = route.value.page === "table" && route.value.argument;
  const offer = session.rematches.offers.value
    .filter((offer) => offer.table !== besideResult && !declined.value.includes(offer.table))
    .pop();
  if (!offer) return null;
  const decline = () => session.rematches.setDeclined(offer.table, true);
  return (
    <aside key={offer.table} class="panel offer" aria-label={t().result.rematch}>
      <p role="alert">{t().result.rematchOffered(offer.name)}</p>
      <div class="buttons">
        <Button label={t().result.notNow} onClick={decline} />
        <RematchButton table={offer.table} />
      </div>
    </aside>
  );
}
