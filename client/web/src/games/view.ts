import type { ComponentChildren } from "preact";
import type { Beat, CatalogOption, GameModel, Table, TableEvent, Text } from "@weiqian/sdk/internal";
import type { Line } from "../app/table/narration";
import type { TableSession } from "../app/table/table-session";
import type { Book, Chapter } from "../screens/rules/parts";
import type { BoardProps } from "../screens/table/scene";
import type { Effect } from "../sound/effects";

/** The words that shared screens take from a game. */
export interface GameWords {
  about?: string;
  /** The names of its own endings, and what the tags in its rule book mean, where the shared words don't say. */
  endings?: Record<string, string>;
  standingMeans?: Record<string, string>;
  /** For a game whose luck can be checked. */
  verified?: string;
  checked?(draws: number): string;
}

export interface Motion {
  ms: number;
  sound: Effect;
  /** Whose move it shows. If a person made it by hand, it then stays in view for `pauseMs`. */
  seat?: number;
  pauseMs?: number;
}

/** How the client shows a game: the default export of games/GAME/web/index. Shared screens know it by this alone. */
export interface GameView<State = unknown> {
  model: GameModel<State>;
  words(): GameWords;
  /** The words for the game's own reasons of refusal. */
  reasonWords?: Record<string, Text>;
  /** The picture on the home page. */
  Hero(): ComponentChildren;
  /** The live table with its controls, and the same without them for a replay. */
  Play(props: BoardProps<State>): ComponentChildren;
  Board?(props: BoardProps<State>): ComponentChildren;
  /** What stands under the final standings. */
  Epilogue?(props: { table: Table<State> }): ComponentChildren;
  /** The whole rule book in reading order, how to play and win first. Without this, it is the server's sections. */
  chapters?(book: Book): Chapter[];
  /** Orders the catalog's options, and drops values that don't go with those chosen. */
  offer?(options: CatalogOption[], chosen: Record<string, string>): CatalogOption[];
  narrate?(beat: Beat<State>): Line[];
  soundOf?(beat: Beat<State>): Effect | undefined;
  /** The animation that an event begins. Later events are shown once it is over. */
  motionOf?(event: TableEvent): Motion | undefined;
  /** The place in the table's log of an event that belongs there. A later event of the same place replaces it. */
  placeInLog?(event: TableEvent): number | undefined;
  /** How long the last event of the game stays in view before the standings. */
  lingerMs?(last: Beat<State>): number;
  isMyTurn?(tableSession: TableSession): boolean;
  /** Called once for each stay at a table, to begin what must go on while another screen is showing. */
  attend?(tableSession: TableSession): void;
  /** A score, alone in a column or with its unit. */
  score?(score: number, withUnit: boolean): string;
  /** What it took to win, told under the headline in place of the ending's name. */
  winningRule?(table: Table<State>, reason: string): string | undefined;
  costOfLeaving?(table: Table<State>): string;
}
