import type { Beat, CatalogOption, Named, ThirteenState } from "@weiqian/sdk/internal";
import { bamboo, Fan, nameAt, signed, spoken, strike, type GameView, type Line } from "@weiqian/web";
import { ThirteenBoard } from "./board";
import { chapters } from "./book";
import { CardFace } from "./cards";
import { watchClock } from "./arranging/last-call";
import { model, mustSet, mustStake, type ThirteenTable } from "./model";
import { ThirteenPlay } from "./play";
import { reasonWords } from "./refusals";
import { ShowdownPanel } from "./showdown/showdown";
import { thirteenWords } from "./words";
import "./cards.css";
import "./board.css";

const lastShowdownMs = 5000;
/** For one with more to read than its rows. */
const eventfulShowdownMs = 7000;
const fannedCards = ["8s", "9h", "Tc", "Jd", "Qs", "Kh", "As"];

function riffle(): void {
  for (let card = 0; card < 7; card++) strike(bamboo, 900 + Math.random() * 200, 0.04, card * 0.045);
}

function linesOf({ event, after: table }: Beat): Line[] {
  const words = thirteenWords();
  if (event.type === "staking") return [spoken(words.banks(nameAt(table, event.banker)))];
  if (event.type === "staked") return [{ text: words.staked(nameAt(table, event.seat), event.multiplier) }];
  if (event.type === "dealt") return [{ text: words.dealt(event.hand) }];
  if (event.type === "arranged") return [{ text: words.hasSet(nameAt(table, event.seat)) }];
  return event.type === "showdown" ? [spoken(words.showdown(event.hand))] : [];
}

/** Scoring is asked first, since ties can go to the banker only where there is one. */
function offer(options: CatalogOption[], { scoring }: Record<string, string>): CatalogOption[] {
  const ties = options.filter(({ id }) => id === "ties");
  const fits = ({ id }: Named): boolean => id !== "banker" || scoring === "banker";
  const fitting = ties.map((option) => ({ ...option, values: option.values.filter(fits) }));
  const first = options.filter(({ id }) => id === "scoring");
  return [...first, ...fitting, ...options.filter((option) => ![...first, ...ties].includes(option))];
}

export default {
  model,
  reasonWords,
  words: thirteenWords,
  Hero: () => (
    <Fan
      leaves={fannedCards.map((card) => (
        <CardFace card={card} />
      ))}
    />
  ),
  Play: ThirteenPlay,
  Board: ThirteenBoard,
  Epilogue: ShowdownPanel,
  chapters,
  offer,
  narrate: linesOf,
  soundOf: ({ event }) => (event.type === "dealt" || event.type === "showdown" ? riffle : undefined),
  lingerMs: ({ event }) => {
    if (event.type !== "showdown") return 0;
    return event.payments.some(({ parts }) => parts) ? eventfulShowdownMs : lastShowdownMs;
  },
  isMyTurn: ({ table }) => [mustSet, mustStake].some((must) => must(table as ThirteenTable)),
  attend: watchClock,
  score: signed,
  winningRule: (_, reason) => (reason === "finished" ? thirteenWords().aboveZero : undefined),
  costOfLeaving: () => thirteenWords().handFouls,
} satisfies GameView<ThirteenState>;
