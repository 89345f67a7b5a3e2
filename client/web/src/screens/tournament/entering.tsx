// From a tournament's code to the entrant's page.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { isRefusal, Refusal, takesEntries } from "@weiqian/sdk/internal";
import type { TournamentProgress } from "@weiqian/sdk/backend";
import { replaceRouteLater } from "../../app/browser/routes";
import { getProgress } from "../../app/public-api";
import { session } from "../../app/session";
import { causeOf } from "../../app/toasts";
import { local, t } from "../../i18n/language";
import { reasonWords } from "../../i18n/refusals";
import { tournamentWords } from "../../i18n/tournament";
import { Button, Loading, Notice, Page, Waiting } from "../../ui";
import { SignInScreen } from "../sign-in";

const pollMs = 3000;

/** What anybody may know of the tournament. It is kept up to date while it plays, since the table to watch changes. */
function useProgress(code: string): TournamentProgress | null {
  const progress = useSignal<TournamentProgress | null>(null);
  useLayoutEffect(() => {
    const refresh = () =>
      void getProgress(code).then(
        (answer) => (progress.value = answer),
        () => undefined, // The screen stands without it.
      );
    refresh();
    const timer = setInterval(() => progress.value?.status === "playing" && refresh(), pollMs);
    return () => clearInterval(timer);
  }, []);
  return progress.value;
}

function NotAdmitted({ code, why, children }: { code: string; why: string; children?: ComponentChildren }) {
  const words = tournamentWords();
  const progress = useProgress(code);
  const other = session.entries.present;
  return (
    <Notice animal="rabbit" alert={why}>
      {progress?.status === "playing" && !progress.watch && !other && <p>{words.watchSoon}</p>}
      <div class="buttons">
        {other && <Button look="primary" label={words.backTo(other.name)} href={`#tournament/${other.tournament}`} />}
        {!other && <Button label={t().home.title} href="#" />}
        {!!progress?.round && <Button label={words.standings} href={`#standings/${progress.tournament}`} />}
        {progress?.watch && !other && (
          <Button
            look="primary"
            label={progress.final ? words.watchFinal : t().signIn.watchInstead}
            href={`#watch/${progress.watch}`}
          />
        )}
      </div>
      {children}
    </Notice>
  );
}

/** Asks a newcomer for a name, unless entry is sure to be refused. */
export function EntrySignIn({ code }: { code: string }) {
  const words = tournamentWords();
  const found = useSignal<TournamentProgress | Refusal | null>(null);
  const hasAccount = useSignal(false);
  useLayoutEffect(() => {
    getProgress(code).then(
      (progress) => (found.value = progress),
      (refusal: Refusal) => (found.value = refusal),
    );
  }, []);
  const answer = found.value;
  const page = (content: ComponentChildren, title = words.title) => <Page title={title}>{content}</Page>;
  if (!answer) return page(<Waiting />);
  if (answer instanceof Refusal) {
    if (answer.code !== "no_such_tournament") return <SignInScreen title={words.title} submit={words.enter} />;
    return page(
      <Notice animal="rabbit" alert={causeOf(answer)}>
        <Button label={t().home.title} href="#" />
      </Notice>,
    );
  }
  if (takesEntries(answer) || hasAccount.value)
    return <SignInScreen title={answer.name} submit={words.enter} withAccount={hasAccount.value} />;
  // An entrant may be on their second device.
  return page(
    <NotAdmitted code={code} why={local(reasonWords.entry_closed!)}>
      {session.offersAccounts && (
        <Button look="link" label={t().signIn.haveAccount} onClick={() => (hasAccount.value = true)} />
      )}
    </NotAdmitted>,
    answer.name,
  );
}

/** Returns the refusal if trying again would not help. */
async function enter(code: string): Promise<Refusal | void> {
  const moveOn = replaceRouteLater();
  try {
    const { tournament } = await session.connection.request({ type: "enter_tournament", code });
    // An entrant who scans the code again may be at their table by now.
    moveOn(`tournament/${tournament}`);
  } catch (error) {
    if (isRefusal(error, "not_allowed", "already_playing", "table_full", "no_such_tournament")) return error;
    throw error;
  }
}

export function EnteringScreen({ code }: { code: string }) {
  return (
    <Page title={tournamentWords().title}>
      <Loading key={session.status.value === "online"} load={() => enter(code)}>
        {(refusal) => (refusal ? <NotAdmitted code={code} why={causeOf(refusal)} /> : null)}
      </Loading>
    </Page>
  );
}
