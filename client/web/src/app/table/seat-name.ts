import type { Seat } from "@weiqian/sdk/internal";
import { t } from "../../i18n/language";

/** The server has English names for bots and for deleted players: "Bot 1" and "(deleted)". */
export function seatName({ name, bot, deleted }: Pick<Seat, "name" | "bot" | "deleted">): string {
  if (deleted) return t().account.deleted;
  return bot ? name.replace(/^Bot (\d+)$/, (_, number: string) => t().table.bot(number)) : name;
}
