import { effect } from "@preact/signals";
import { session } from "../session";
import { tellParent } from "./site-link";

/** Tells the page that embeds this one when a game's result is on screen, and when the player goes from a table. */
export function keepParentInformed(): void {
  let present: string | undefined;
  let concluded: string | undefined;
  effect(() => {
    const tableSession = session.tableSession.value;
    if (present && present !== tableSession?.id) tellParent({ type: "weiqian.left", table: present });
    present = tableSession?.id;
    if (!tableSession) return;
    const { table, game, you, seats, result } = tableSession.pacer.shown.value;
    if (!result || tableSession.pacer.lingering.value || concluded === table) return;
    concluded = table;
    // As in the site's webhook, a leaver has no rank.
    const standings = result.standings.map((each) => (seats[each.seat]?.left ? { ...each, rank: null } : each));
    tellParent({ type: "weiqian.game_over", table, game, you, reason: result.reason, standings });
  });
}
