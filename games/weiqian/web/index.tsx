import type { WeiqianState } from "@weiqian/sdk";
import { Fan, pictures, type GameView } from "@weiqian/web";
import { WeiqianBoard } from "./board";
import { chapters } from "./teaching/book";
import { ThrownDice } from "./pieces/dice";
import { model } from "./model";
import { linesOf } from "./narration";
import { isMyThrow, WeiqianPlay } from "./play";
import { reasonWords } from "./refusals";
import { rattle, soundOf } from "./sounds";
import { weiqianWords } from "./words";
import "./pieces/dice.css";
import "./pieces/sticks.css";
import "./board.css";
import "./teaching/explanations.css";

/** How long dice tumble. The `tumble` animation in dice.css lands within it. */
const tumbleMs = 620;
/** How long a person's dice lie before a bot's may follow. */
const pauseMs = 1800;
const lastThrowMs = 2200;
/** One character for each of `pictures`. */
const inscriptions = "狮虎顺豹狗鹰鹿獐兔鸡";

function Hero() {
  const sticks = [...pictures.values()].map((picture, index) => (
    <span class="stick">
      <img class="animal" src={picture} alt="" />
      <span class="inscription" lang="zh-CN">
        {inscriptions[index]}
      </span>
    </span>
  ));
  return (
    <>
      <Fan leaves={sticks} />
      <div class="bowl">
        <ThrownDice dice={[4, 1, 4, 6, 4, 5]} turn={3} scoring={[]} animated />
      </div>
    </>
  );
}

export default {
  model,
  reasonWords,
  words: weiqianWords,
  Hero,
  Play: WeiqianPlay,
  Board: WeiqianBoard,
  chapters,
  narrate: linesOf,
  soundOf,
  motionOf: (event) =>
    event.type === "rolled" ? { ms: tumbleMs, sound: rattle, seat: event.seat, pauseMs } : undefined,
  placeInLog: (event) => (event.type === "rolled" ? event.turn : undefined),
  lingerMs: ({ event, after }) => (event.type === "rolled" && !after.state.takeback ? lastThrowMs : 0),
  isMyTurn: isMyThrow,
  score: (columns, withUnit) => (withUnit ? weiqianWords().columns(columns) : String(columns)),
  winningRule: ({ state: { threshold } }, reason) =>
    threshold !== null && ["finished", "sweep"].includes(reason) ? weiqianWords().threshold(threshold) : undefined,
  costOfLeaving: ({ state, you }) => weiqianWords().sticksGoBack(state.columns[you[0] ?? 0] ?? 0),
} satisfies GameView<WeiqianState>;
