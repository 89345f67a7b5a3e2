// The shared styles come first, so that those of the games can build on them.
import "../styles/main.css";
import { bundledGames } from "bundled-games";
import { computed, effect } from "@preact/signals";
import { render } from "preact";
import { isPlaying } from "@weiqian/sdk/internal";
import { keepParentInformed } from "./app/browser/parent-page";
import { savePlace } from "./app/browser/places";
import { followAddress } from "./app/browser/routes";
import { loadNotice, PinnedNotice } from "./app/pinned-notice";
import { session } from "./app/session";
import { Stored } from "./app/browser/storage";
import { toast, Toasts } from "./app/toasts";
import { keepScreenAwake } from "./app/browser/wake-lock";
import { plainView } from "./games/plain";
import { loadCatalog, registerGames } from "./games/registry";
import { languageTag, t } from "./i18n/language";
import { Router } from "./screens/router";
import { RematchBanner } from "./screens/table/rematch";
import { startMusic } from "./sound/music";
import { unlockAudio } from "./sound/synth";
import { unlockVoice } from "./sound/voice";
import { Loading } from "./ui";

registerGames(bundledGames, plainView);
followAddress();
session.start();
keepParentInformed();
if (Stored.foundNewer) toast(t().newerStorage);
effect(() => void (document.documentElement.lang = languageTag()));
if (session.status.value === "idle") void loadNotice();
render(<PinnedNotice />, document.body.appendChild(document.createElement("div")));
render(
  <Loading load={loadCatalog}>{() => <Router />}</Loading>,
  document.body.appendChild(document.createElement("div")),
);
render(<RematchBanner />, document.body.appendChild(document.createElement("div")));
render(<Toasts status={session.status} />, document.body.appendChild(document.createElement("div")));

addEventListener("popstate", followAddress);
addEventListener("pagehide", savePlace);
addEventListener("online", () => session.connection.wake());
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) session.connection.wake();
});
addEventListener("click", unlockVoice, { once: true });
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
    unlockAudio();
    startMusic();
  });
}
keepScreenAwake(
  computed(() => {
    const { table } = session;
    if (!table || session.status.value === "replaced") return false;
    return table.you.length > 0 ? isPlaying(table) : !table.result;
  }),
);
