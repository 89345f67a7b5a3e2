// From a tournament's code to the entrant's page.

import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { isRefusal, type Refusal } from "@weiqian/sdk";
import type { TournamentProgress } from "@weiqian/sdk/backend";
import { replaceRoute, route } from "../../app/browser/routes";
import { getProgress } from "../../app/public-api";
import { session } from "../../app/session";
import { causeOf } from "../../app/toasts";
import { t } from "../../i18n/language";
import { tournamentWords } from "../../i18n/tournament";
import { Button, Loading, Notice, Page } from "../../ui";
import { SignInScreen } from "../sign-in";

/** What anybody may know of the tournament. The screens stand without it. */
function useProgress(code: string): TournamentProgress | null {
  const progress = useSignal<TournamentProgress | null>(null);
  useLayoutEffect(() => {
    getProgress(code).then(
      (answer) => (progress.value = answer),
      () => undefined,
    );
  }, []);
  return progress.value;
}

export function EntrySignIn({ code }: { code: string }) {
  const words = tournamentWords();
  return <SignInScreen title={useProgress(code)?.name ?? words.title} submit={words.enter} />;
}

function NotAdmitted({ code, refusal }: { code: string; refusal: Refusal }) {
  const words = tournamentWords();
  const progress = useProgress(code);
  const other = session.entries.present;
  return (
    <Notice animal="rabbit" alert={causeOf(refusal)}>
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
    </Notice>
  );
}

/** Returns the refusal if trying again would not help. */
async function enter(code: string): Promise<Refusal | void> {
  const from = route.value;
  try {
    const { tournament } = await session.connection.request({ type: "enter_tournament", code });
    // An entrant who scans the code again may be at their table by now.
    if (route.value === from) replaceRoute(`tournament/${tournament}`);
  } catch (error) {
    if (isRefusal(error, "not_allowed", "already_playing", "table_full", "no_such_tournament")) return error;
    throw error;
  }
}

export function EnteringScreen({ code }: { code: string }) {
  return (
    <Page title={tournamentWords().title}>
      <Loading key={session.status.value === "online"} load={() => enter(code)}>
        {(refusal) => (refusal ? <NotAdmitted code={code} refusal={refusal} /> : null)}
      </Loading>
    </Page>
  );
}
