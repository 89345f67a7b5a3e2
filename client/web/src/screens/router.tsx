import { Fragment } from "preact";
import type { Mode } from "@weiqian/sdk";
import { route, type Route } from "../app/browser/routes";
import { session } from "../app/session";
import { gameIn } from "../games/registry";
import { t } from "../i18n/language";
import { AccountScreen } from "./account";
import { ArrivalScreen, ConnectingScreen, DisplacedScreen, LapsedScreen } from "./arrival";
import { HistoryScreen } from "./history";
import { HomeScreen } from "./home";
import { LeaderboardScreen } from "./leaderboard";
import { QueueScreen } from "./queue";
import { ReplayScreen } from "./replay";
import { RulesScreen } from "./rules/rules";
import { SetupScreen } from "./setup";
import { SignInScreen } from "./sign-in";
import { TableScreen } from "./table/table";
import { LostSeatScreen } from "./table/unseated";
import { EnteringScreen, EntrySignIn } from "./tournament/entering";
import { EntryScreen } from "./tournament/entry";
import { StandingsScreen } from "./tournament/standings";

/** A tournament's code is typed where a table's is, and is longer. */
const tournamentCodeLength = 8;

const isEntry = ({ page, argument }: Omit<Route, "detail">): boolean =>
  page === "enter" || (page === "join" && argument.replace(/-/g, "").length === tournamentCodeLength);

function openScreen({ page, argument }: Route) {
  if (page === "standings") return <StandingsScreen tournament={argument} />;
  if (page === "rules") return <RulesScreen game={gameIn(argument)!.id} />;
  if (page === "leaderboard") return <LeaderboardScreen game={gameIn(argument)!.id} />;
  return page === "replay" && <ReplayScreen table={argument} />;
}

function playerScreen({ page, argument, detail }: Route) {
  if (page === "table") return <ConnectingScreen />;
  if (page === "queue") return <QueueScreen game={gameIn(argument)!.id} seats={Number(detail) || undefined} />;
  if (page === "tournament") return <EntryScreen tournament={argument} />;
  if (isEntry({ page, argument })) return <EnteringScreen code={argument} />;
  if (page === "join") return <ArrivalScreen request={{ type: "join", code: argument }} />;
  if (page === "watch") return <ArrivalScreen request={{ type: "watch", table: argument }} />;
  if (page === "history") return <HistoryScreen />;
  if (page === "account") return session.offersAccounts && <AccountScreen player={session.player.value!} />;
  const entry = gameIn(argument, page);
  return entry && <SetupScreen entry={entry} mode={page as Mode} />;
}

/** The screen that is due now. It keeps its state for as long as its key stays the same. */
export function Router() {
  const { page, argument } = route.value;
  const status = session.status.value;
  const tableSession = session.tableSession.value;
  if (status === "replaced" || status === "refused") return <DisplacedScreen key={status} why={status} />;
  if (session.arriving) return <ConnectingScreen />;
  if (session.identity.framedMember && status === "idle") return <LapsedScreen />;
  const lostSeat = session.lobbySeat.lost.value;
  if (page === "table" && lostSeat?.table === argument) return <LostSeatScreen seat={lostSeat} />;
  if (tableSession && session.showsTable) return <TableScreen key={tableSession.id} tableSession={tableSession} />;
  const screen = openScreen(route.value) || (session.player.value && playerScreen(route.value));
  if (screen) return <Fragment key={`${page}/${argument}`}>{screen}</Fragment>;
  if (!playerScreen(route.value)) return <HomeScreen game={page === "home" ? argument : ""} />;
  if (session.identity.token && status !== "idle") return <ConnectingScreen />;
  if (isEntry(route.value)) return <EntrySignIn key={argument} code={argument} />;
  return <SignInScreen {...(page === "join" && { title: t().signIn.invited, submit: t().signIn.sit })} />;
}
