import { useSignal } from "@preact/signals";
import { isEntered, type TournamentMessage } from "@weiqian/sdk/internal";
import { session } from "../../app/session";
import { report } from "../../app/toasts";
import { t } from "../../i18n/language";
import { tournamentWords } from "../../i18n/tournament";
import { Button, Dialog, Icon, Loading, Page } from "../../ui";
import { EntryStatus } from "./status";

function Withdrawal({ news: { tournament, status } }: { news: TournamentMessage }) {
  const words = tournamentWords();
  const asking = useSignal(false);
  const leave = () => void session.entries.leave(tournament).catch(report);
  const answers = [{ label: t().leaving.stay }, { label: words.leave, act: leave }];
  return (
    <>
      <Button look="link" label={words.leave} onClick={() => (asking.value = true)} />
      <Dialog open={asking} title={words.leaveTitle} answers={answers}>
        <p>{status === "open" ? words.leaveBeforeStart : words.leaveAfterStart}</p>
      </Dialog>
    </>
  );
}

/** Where an entrant waits between their tables. */
export function EntryScreen({ tournament }: { tournament: string }) {
  const words = tournamentWords();
  const news = session.entries.of(tournament);
  if (!news) {
    return (
      <Page title={words.title}>
        <Loading key={session.status.value === "online"} load={() => session.entries.ask(tournament)}>
          {() => null}
        </Loading>
      </Page>
    );
  }
  // Behind this page in the history lie tables that are over, perhaps of another tournament.
  const homeLink = (
    <a class="icon-button" href="#" aria-label={t().back}>
      <Icon name="back" />
    </a>
  );
  return (
    <Page title={news.name} lead={homeLink}>
      <EntryStatus news={news} />
      <div class="links">
        <Button look="link" label={t().rules.title} href={`#rules/${news.game}`} />
        {news.status === "playing" && <Button look="link" label={words.standings} href={`#standings/${tournament}`} />}
        {isEntered(news) && session.entries.contending && <Withdrawal news={news} />}
      </div>
      {isEntered(news) && (
        <p class="entrant-id">
          {words.yourId} {session.player.value?.id}
        </p>
      )}
    </Page>
  );
}
