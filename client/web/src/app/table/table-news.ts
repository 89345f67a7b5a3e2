import type { Table } from "@weiqian/sdk";
import { t } from "../../i18n/language";
import { nameAt } from "./narration";

/** What has changed among the seats that nobody should have to notice for themselves. */
export function newsOf(before: Table, after: Table, me: string | null): string[] {
  const news: string[] = [];
  const [was, host] = [before, after].map(({ seats }) => seats.find((seat) => seat.host));
  if (after.seating === "open" && host && host.player !== was?.player)
    news.push(host.player === me ? t().lobby.youHost : t().lobby.hosts(nameAt(after, host.seat)));
  for (const { seat, player, stalled } of after.seats) {
    if (stalled && !before.seats[seat]?.stalled)
      news.push(player === me ? t().table.youStalled : t().table.stalled(nameAt(after, seat)));
  }
  return news;
}
