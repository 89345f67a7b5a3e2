import type { CatalogEntry, Mode } from "@weiqian/sdk";
import { replaceRoute } from "../app/browser/routes";
import { session } from "../app/session";
import { catalog, gameIn, viewOf } from "../games/registry";
import { t } from "../i18n/language";
import { tournamentWords } from "../i18n/tournament";
import { Button, Choice, Icon, Page, type IconName } from "../ui";

const modeIcons: Record<Mode, IconName> = { solo: "person", local: "phone", online: "globe", private: "friends" };
const modeOrder = Object.keys(modeIcons) as Mode[];
/** A game with other people would cost an entrant their next round. */
const withOthers: Mode[] = ["online", "private"];

let lastShown = "";

function Menu({ id: game, modes }: CatalogEntry) {
  const words = t();
  const entered = session.entries.present;
  const link = (href: string, icon: IconName, text: string) => (
    <a href={href}>
      <Icon name={icon} />
      <bdi>{text}</bdi>
    </a>
  );
  return (
    <div class="menu">
      {entered && (
        <Button
          look="primary"
          label={tournamentWords().backTo(entered.name)}
          class="to-tournament"
          href={`#tournament/${entered.tournament}`}
        />
      )}
      <Choice
        label={words.home.game}
        value={game}
        options={catalog.value}
        onChange={(id) => replaceRoute(`home/${id}`)}
      />
      <nav class="modes" aria-label={words.home.ways}>
        {modeOrder
          .filter((mode) => mode in modes && !(session.entries.contending && withOthers.includes(mode)))
          .map((mode) => (
            <a href={`#${mode}/${game}`}>
              <Icon name={modeIcons[mode]} />
              <b>{words.modes[mode]}</b>
              <span>{words.home.modes[mode]}</span>
            </a>
          ))}
      </nav>
      <nav class="shelf" aria-label={words.more}>
        {link(`#rules/${game}`, "book", words.rules.title)}
        {link(`#leaderboard/${game}`, "trophy", words.leaderboard.title)}
        {link("#history", "history", words.history.title)}
        {session.offersAccounts && link("#account", "person", session.player.value?.name ?? words.account.title)}
      </nav>
    </div>
  );
}

export function HomeScreen({ game }: { game: string }) {
  const entry = gameIn(game || lastShown)!;
  lastShown = entry.id;
  const view = viewOf(entry.id);
  return (
    <Page title={t().appName} lead={null} class="at-home">
      <div class="rosettes" aria-hidden="true">
        <i />
        <i />
        <i />
      </div>
      <div class="home">
        <div key={entry.id} class={`hero hero-${entry.id}`} aria-hidden="true">
          <view.Hero />
        </div>
        <div class="masthead">
          <p class="wordmark">
            <span lang="zh-CN">{entry.name.zh}</span>
            <span lang="en">{entry.name.en}</span>
          </p>
          <p>{view.words().about}</p>
        </div>
        <Menu {...entry} />
      </div>
    </Page>
  );
}
