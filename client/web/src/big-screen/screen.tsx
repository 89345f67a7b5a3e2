// The page for the screen on the stage.

import { useLayoutEffect } from "preact/hooks";
import type { TournamentProgress } from "@weiqian/sdk/backend";
import { TableContext, type TableSession } from "../app/table/table-session";
import { causeOf } from "../app/toasts";
import { t } from "../i18n/language";
import { stageName, tournamentWords } from "../i18n/tournament";
import { sceneAt } from "../screens/table/scene";
import { classes, Icon, LanguageButton, Portrait, SoundButton, Waiting } from "../ui";
import { Arrivals } from "./arrivals";
import type { Broadcast } from "./broadcast";
import { Podium } from "./podium";
import { Round } from "./round";

function Live({ tableSession }: { tableSession: TableSession }) {
  const { view, pacer } = tableSession;
  const props = { table: pacer.shown.value, scene: sceneAt(tableSession) };
  return (
    <TableContext.Provider value={tableSession}>
      <div class="live">{view.Board ? <view.Board {...props} /> : <view.Play {...props} />}</div>
    </TableContext.Provider>
  );
}

function Announcement({ text }: { text: string }) {
  return (
    <div class="announcement">
      <Portrait animal="musk_deer" />
      <h2>{text}</h2>
    </div>
  );
}

function Show({ broadcast, progress }: { broadcast: Broadcast; progress: TournamentProgress }) {
  const tableSession = broadcast.live.tableSession.value;
  if (progress.status === "cancelled") return <Announcement text={tournamentWords().cancelled} />;
  if (tableSession) return <Live key={tableSession.id} tableSession={tableSession} />;
  if (progress.status === "open") return <Arrivals progress={progress} />;
  if (progress.status === "over") return <Podium progress={progress} leaders={broadcast.leaders.value} />;
  return <Round progress={progress} leaders={broadcast.leaders.value} clock={broadcast.clock} />;
}

function FullScreenButton() {
  /* eslint-disable weiqian/old-browsers -- the button is drawn only where it works */
  if (!document.fullscreenEnabled) return null;
  const toggle = () =>
    void (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  /* eslint-enable weiqian/old-browsers */
  const label = tournamentWords().screen.fullScreen;
  return (
    <button class="icon-button" aria-label={label} title={label} onClick={toggle}>
      <Icon name="expand" />
    </button>
  );
}

export function BigScreen({ broadcast }: { broadcast: Broadcast }) {
  const progress = broadcast.progress.value;
  const trouble = broadcast.trouble.value;
  const notice = broadcast.notice.value;
  const name = progress?.name ?? t().appName;
  useLayoutEffect(() => void (document.title = name), [name]);
  // The API knows the champion before the last throw has landed here.
  const stillLive = progress?.status === "over" && broadcast.live.tableSession.value;
  return (
    <div class="hall">
      <div class="rosettes" aria-hidden="true">
        <i />
        <i />
        <i />
      </div>
      <header>
        <i class="lantern" />
        <h1>{name}</h1>
        {progress && <p class="stage">{stageName(stillLive ? { ...progress, status: "playing" } : progress)}</p>}
        <i class="lantern" />
      </header>
      <main>
        {progress && <Show broadcast={broadcast} progress={progress} />}
        {!progress && (trouble ? <Announcement text={causeOf(trouble)} /> : <Waiting />)}
      </main>
      <footer>
        <p role="status" dir="auto" class={classes(!trouble && !!notice && "pinned-notice")}>
          {trouble ? progress && t().link.reconnecting : notice}
        </p>
        <LanguageButton />
        <SoundButton />
        <FullScreenButton />
      </footer>
    </div>
  );
}
