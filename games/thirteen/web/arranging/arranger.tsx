import type { Card, Rows, ThirteenState } from "@weiqian/sdk";
import { Button, classes, Icon, named, useKept, useTableSession } from "@weiqian/web";
import { CardFace, cardName } from "../cards";
import { foulIn, rowOf, type Draft } from "./draft";
import { draggable } from "./drag";
import { sendsInTime, warningSeconds } from "./last-call";
import { asRead, byRank, bySuit, findNatural, judge, rowIds, rowSizes, type RowId } from "../ranking";
import { Shortcuts } from "./shortcuts";
import { thirteenWords } from "../words";

/** The rows on show are the draft's until the server has the hand, which locks them. */
interface Layout {
  draft: Draft;
  rows: Rows;
  locked: boolean;
  horse?: Card | null;
}

/** Every card keeps its place in the hand, so the focus has somewhere to stay when the card moves. */
function CardButton({ draft, rows, locked, horse, card, slot }: Layout & { card: Card; slot?: string }) {
  const inHand = !slot;
  const row = inHand && rowOf(rows, card);
  const sendToRow = ({ key }: KeyboardEvent): void => {
    const target = rowIds[Number(key) - 1];
    if (target && !locked) draft.move(card, target);
  };
  const drop = (target: Element): void => {
    const onto = target.closest("[data-card]")?.getAttribute("data-card");
    const into = rowIds.find((id) => target.closest(`[data-row=${id}]`));
    if (into || target.closest(".hand")) draft.move(card, into, onto);
  };
  return (
    <button
      class={classes("card-button", !inHand && draft.held.value === card && !locked && "held")}
      data-card={card}
      tabIndex={inHand ? 0 : -1}
      aria-label={row ? `${cardName(card)}, ${thirteenWords().rows[row]}` : cardName(card)}
      aria-pressed={inHand && Boolean(row)}
      onClick={() => locked || draft.tap(card, slot)}
      onKeyDown={sendToRow}
      {...(!locked && draggable(drop, { upwards: inHand && !row }))}
    >
      <CardFace card={card} horse={horse} />
    </button>
  );
}

function Row({ row, ...layout }: Layout & { row: RowId }) {
  const words = thirteenWords();
  const { draft, rows, locked } = layout;
  const cards = asRead(rows[row]);
  const active = !locked && row === draft.target;
  const choose = () => draft.choose(row);
  return (
    <div
      class={classes("row", active && "active", foulIn(draft.hand, rows, draft.judging)?.row === row && "fouled")}
      role="group"
      aria-label={words.rows[row]}
      data-row={row}
    >
      <button class="row-name" aria-pressed={active} onClick={choose}>
        <b>{words.rows[row]}</b>
        <span>
          {cards.length === rowSizes[row]
            ? words.kinds[judge(cards, draft.judging.wheel).kind]
            : `${cards.length} / ${rowSizes[row]}`}
        </span>
      </button>
      {cards.map((card, index) => (
        <CardButton key={card} card={card} slot={`${row} ${index}`} {...layout} />
      ))}
      {Array.from({ length: rowSizes[row] - cards.length }, () => (
        <span class="slot" onClick={choose} />
      ))}
    </div>
  );
}

function Advice({ draft, rows, locked }: Layout) {
  const words = thirteenWords();
  const foul = foulIn(draft.hand, rows, draft.judging);
  const natural = findNatural(draft.hand, draft.judging);
  const tableSession = useTableSession();
  const willBeSent = !locked && !draft.target && sendsInTime(tableSession);
  const step = draft.step.value;
  if (draft.held.value && !locked) return words.swapWith;
  if (foul)
    return (
      <span class="foul">
        <Icon name="warning" />
        {words.foulWarning(words.rows[foul.row], words.rows[foul.behind])}
      </span>
    );
  if (willBeSent && (tableSession.clock.seconds.value ?? 0) <= warningSeconds)
    return <span class="last-call">{words.sendingSoon}</span>;
  if (natural) return words.natural(named(words.naturals, natural));
  if (locked) return words.isSet;
  if (draft.suggestion) return named(words.aimsInFull, draft.suggestion.good_for);
  if (willBeSent) return words.willBeSent;
  if (step && step.ways.length > 1) {
    const again = words.tapAgain(step.index + 1, step.ways.length);
    return draft.target ? `${again} ${words.orGoOn(words.rows[draft.target])}` : again;
  }
  return draft.target ? words.howTo(words.rows[draft.target]) : words.inOrder;
}

/** They stand in the room that the rows leave, so that a phone shows everything at once. */
function Tools({ draft }: { draft: Draft }) {
  const words = thirteenWords();
  const tableSession = useTableSession();
  const hint = async (): Promise<void> => {
    if (draft.suggestions.value.length === 0) {
      const reply = await tableSession.act({ type: "hint" });
      if (!reply?.back.every((card) => draft.hand.includes(card))) return;
      draft.suggestions.value = reply.settings ?? [{ ...reply, good_for: "points" }];
    }
    const { suggestion, suggestions } = draft;
    const next = suggestions.value[suggestions.value.findIndex((each) => each === suggestion) + 1];
    draft.follow(next ?? suggestions.value[0]!);
  };
  return (
    <>
      <div class="tools">
        <Button class="tool" label={words.clear} onClick={() => draft.clear()} />
        {!tableSession.table.ranked && !tableSession.table.tournament && (
          <Button class="tool" label={words.hint} onClick={hint} />
        )}
      </div>
      <button class="swap" aria-label={words.swapRows} title={words.swapRows} onClick={() => draft.swapMiddleAndBack()}>
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d="M8 19V5M4 9l4-4 4 4M16 5v14M12 15l4 4 4-4" />
        </svg>
      </button>
    </>
  );
}

/** Where a player sets thirteen cards in three rows: by combinations, taps, dragging, or the keys 1, 2 and 3. */
export function Arranger({ state, draft }: { state: ThirteenState; draft: Draft }) {
  const words = thirteenWords();
  const suitsFirst = useKept("suitsFirst", false);
  if (!state.cards || state.stage !== "arranging") return null;
  const layout = { draft, rows: state.rows ?? draft.rows.value, locked: state.rows !== null, horse: state.horse };
  return (
    <div class="arranger">
      <div class="rows">
        {rowIds.map((row) => (
          <Row row={row} {...layout} />
        ))}
        {!layout.locked && <Tools draft={draft} />}
      </div>
      <p class="advice" role="status">
        <Advice {...layout} />
      </p>
      {!layout.locked && (
        <>
          <div class="hand" role="group" aria-label={words.yourCards}>
            {[...draft.hand].sort(suitsFirst.value ? bySuit : byRank).map((card) => (
              <CardButton key={card} card={card} {...layout} />
            ))}
            <button class="button tool" onClick={() => (suitsFirst.value = !suitsFirst.value)}>
              {suitsFirst.value ? words.sortByRank : words.sortBySuit}
            </button>
          </div>
          <Shortcuts draft={draft} />
        </>
      )}
    </div>
  );
}
