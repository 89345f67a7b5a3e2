import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Emote } from "@weiqian/sdk";
import { session } from "../../app/session";
import { useTableSession } from "../../app/table/table-session";
import { toast } from "../../app/toasts";
import { catalogEntry } from "../../games/registry";
import { named, t } from "../../i18n/language";
import { Button, Dialog, IconButton, Switch } from "../../ui";

function EmoteButton() {
  const words = t().table;
  const tableSession = useTableSession();
  const open = useSignal(false);
  const say = (emote: Emote): void => {
    open.value = false;
    void tableSession.send({ type: "emote", emote });
  };
  return (
    <>
      <IconButton icon="smile" label={words.say} onClick={() => (open.value = true)} />
      <Dialog open={open} title={words.say}>
        <div class="emotes">
          {session.server.value?.emotes.map((emote) => (
            <Button label={named(t().emotes, emote)} onClick={() => say(emote)} />
          ))}
        </div>
      </Dialog>
    </>
  );
}

/** The bar under the player's thumb: emotes, the game's own move, and auto. */
export function ActionBar({ children }: { children: ComponentChildren }) {
  const tableSession = useTableSession();
  const { you, seats, game, ranked, tournament } = tableSession.table;
  const auto = you.some((seat) => seats[seat]?.auto);
  const stalled = you.some((seat) => seats[seat]?.stalled);
  const setAuto = (on: boolean) => (stalled ? toast(t().table.youStalled) : tableSession.send({ type: "auto", on }));
  const seated = you.length > 0;
  return (
    <div class="action-bar">
      {seated && <EmoteButton />}
      <div class="move">{children}</div>
      {seated && !((ranked || tournament) && catalogEntry(game)?.takes_skill) && (
        <Switch label={t().table.auto} value={auto} locked={stalled} onChange={setAuto} />
      )}
    </div>
  );
}
