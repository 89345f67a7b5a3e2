// The shared styles come first, so that those of the games can build on them.
import "../styles/main.css";
import { bundledGames } from "bundled-games";
import { computed, effect, signal } from "@preact/signals";
import { render, type ComponentChild } from "preact";
import { isPlaying } from "@weiqian/sdk/internal";
import { keepParentInformed } from "./app/browser/parent-page";
import { savePlace } from "./app/browser/places";
import { followAddress, route } from "./app/browser/routes";
import { Stored } from "./app/browser/storage";
import { keepScreenAwake } from "./app/browser/wake-lock";
import { loadNotice, PinnedNotice } from "./app/pinned-notice";
import { session } from "./app/session";
import { toast, Toasts } from "./app/toasts";
import { Broadcast } from "./big-screen/broadcast";
import { BigScreen } from "./big-screen/screen";
import { plainView } from "./games/plain";
import { loadCatalog, registerGames } from "./games/registry";
import { languageTag, t } from "./i18n/language";
import { OnlookerScreen } from "./onlooker/screen";
import { Snapshots } from "./onlooker/snapshots";
import { Router } from "./screens/router";
import { RematchBanner } from "./screens/table/rematch";
import { startMusic } from "./sound/music";
import { unlockAudio } from "./sound/synth";
import { unlockVoice } from "./sound/voice";
import { Loading } from "./ui";

const show = (view: ComponentChild): void => render(view, document.body.appendChild(document.createElement("div")));

function needsScreenOn(): boolean {
  const { table } = session;
  if (session.status.value === "replaced") return false;
  if (session.entries.contending) return true;
  return !!table && (table.you.length > 0 ? isPlaying(table) : !table.result);
}

function startForPlayer(): void {
  followAddress();
  session.start();
  keepParentInformed();
  if (Stored.foundNewer) toast(t().newerStorage);
  if (session.status.value === "idle") void loadNotice();
  show(<PinnedNotice />);
  show(<Loading load={loadCatalog}>{() => <Router />}</Loading>);
  show(<RematchBanner />);
  show(<Toasts status={session.status} low={computed(() => session.showsEntry)} />);
  addEventListener("popstate", followAddress);
  addEventListener("pagehide", savePlace);
  addEventListener("online", () => session.connection.wake());
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) session.connection.wake();
  });
  keepScreenAwake(computed(needsScreenOn));
}

function startBigScreen(): void {
  const broadcast = new Broadcast(route.value.argument);
  void broadcast.run();
  document.documentElement.classList.add("big-screen");
  show(<BigScreen broadcast={broadcast} />);
  addEventListener("hashchange", () => location.reload());
  keepScreenAwake(signal(true));
}

function startForOnlooker(): void {
  const snapshots = new Snapshots(route.value.argument);
  void snapshots.run();
  show(<Loading load={loadCatalog}>{() => <OnlookerScreen snapshots={snapshots} />}</Loading>);
  addEventListener("hashchange", () => location.reload());
}

registerGames(bundledGames, plainView);
effect(() => void (document.documentElement.lang = languageTag()));
if (route.value.page === "screen") startBigScreen();
else if (route.value.page === "view") startForOnlooker();
else startForPlayer();

addEventListener("click", unlockVoice, { once: true });
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
    unlockAudio();
    startMusic();
  });
}
