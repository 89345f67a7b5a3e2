import { useSignal } from "@preact/signals";
import { isPlaying, type Table } from "@weiqian/sdk/internal";
import { session } from "../../app/session";
import { report } from "../../app/toasts";
import { viewOf } from "../../games/registry";
import { t } from "../../i18n/language";
import { tournamentWords } from "../../i18n/tournament";
import { Dialog, Icon } from "../../ui";

export function costOfLeaving(table: Table): string[] {
  const words = t().leaving;
  if (table.seating === "open") return [words.free];
  if (table.mode === "solo" || table.mode === "local") return [words.endsGame];
  const held = viewOf(table.game).costOfLeaving?.(table);
  const format = session.entries.at(table)?.format;
  if (format)
    return [
      words.forfeit,
      format === "swiss" ? tournamentWords().forfeitScoresNothing : tournamentWords().forfeitIsOut,
    ];
  return [words.forfeit, ...(held ? [held] : []), table.ranked ? words.ranked : words.unranked];
}

export function LeaveButton({ table }: { table: Table }) {
  const words = t().leaving;
  const asking = useSignal(false);
  const leave = () => void session.leaveTable().catch(report);
  const answers = [{ label: words.stay }, { label: words.leave, act: leave }];
  return (
    <>
      <button class="leave" onClick={isPlaying(table) ? () => (asking.value = true) : leave}>
        <Icon name="leave" />
        {words.leave}
      </button>
      <Dialog open={asking} title={words.title} answers={answers}>
        {isPlaying(table) && costOfLeaving(table).map((cost) => <p>{cost}</p>)}
      </Dialog>
    </>
  );
}
