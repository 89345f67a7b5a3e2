// What a game's folder may use of the client, which it imports as `@weiqian/web`.

export { nameAt, spoken, waitingText, type Line } from "../app/table/narration";
export { useRules } from "../app/table/rule-books";
export { useKept } from "../app/browser/places";
export { Stored } from "../app/browser/storage";
export { TableSession, useTableSession } from "../app/table/table-session";
export { toast } from "../app/toasts";
export { plural } from "../i18n/en";
export { bilingual, local, named, signed, t } from "../i18n/language";
export { Odds, Prose, RuleEntry, StandingTag, ThisTable, type Book, type Chapter } from "../screens/rules/parts";
export { ActionBar } from "../screens/table/action-bar";
export {
  Bubble,
  Commentary,
  SeatName,
  Seconds,
  ShortName,
  urgentSeconds,
  type BoardProps,
  type Scene,
} from "../screens/table/scene";
export { arpeggio, effects, playEffect, type Effect } from "../sound/effects";
export { bamboo, porcelain, strike } from "../sound/synth";
export { autofocus, Button, classes, Dialog, Fan, Icon, pictures, prefersStillness, useTapGuard } from "../ui";
export type { GameView } from "./view";
