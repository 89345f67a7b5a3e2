import { api, bodyOf } from "./api/client";
import { signOut } from "./api/key";
import { peopleWords } from "./people/words";
import { recordWords } from "./records/words";
import { healthWords } from "./server/health-words";
import { serverWords } from "./server/words";
import { classes, Icon, replaceRoute, route, type IconName } from "./shared";
import { tableWords } from "./tables/words";
import { tournamentWords } from "./tournaments/words";
import { Ask } from "./ui/actions";
import { LiveView } from "./ui/live-view";
import { Page } from "./ui/page";
import { Card } from "./ui/parts";
import { commonWords } from "./ui/words";
import { shellWords } from "./words";

interface Destination {
  page: string;
  icon: IconName;
  title: string;
}

/** A phone has room for these at its foot, and for the rest under More. */
const everyday = (): Destination[] => [
  { page: "", icon: "home", title: healthWords().title },
  { page: "people", icon: "friends", title: peopleWords().title },
  { page: "tables", icon: "die", title: tableWords().title },
  { page: "tournaments", icon: "trophy", title: tournamentWords().title },
];

const occasional = (): Destination[] => [
  { page: "notice", icon: "sound", title: peopleWords().notice.title },
  { page: "door", icon: "shield", title: peopleWords().door.title },
  { page: "results", icon: "download", title: recordWords().results.title },
  { page: "log", icon: "history", title: recordWords().log.title },
  { page: "backups", icon: "box", title: serverWords().backups.title },
  { page: "rules", icon: "book", title: serverWords().rules.title },
  { page: "keys", icon: "key", title: serverWords().keys.title },
  { page: "webhooks", icon: "globe", title: serverWords().webhooks.title },
];

export function Navigation() {
  const { page: shown } = route.value;
  const link = ({ page, icon, title }: Destination, look?: string) => (
    <a key={page} href={`#${page}`} class={look} aria-current={page === shown ? "page" : undefined}>
      <Icon name={icon} />
      <span>{title}</span>
    </a>
  );
  const isUnderMore = occasional().some(({ page }) => page === shown);
  return (
    <nav class="navigation" aria-label={commonWords().pages}>
      <p class="brand">{commonWords().console}</p>
      {everyday().map((destination) => link(destination))}
      {occasional().map((destination) => link(destination, "occasional"))}
      {link({ page: "more", icon: "dots", title: shellWords().more }, classes(isUnderMore && "above"))}
    </nav>
  );
}

export function MorePage() {
  const words = shellWords();
  const leave = () => Promise.resolve().then(() => (signOut(), replaceRoute("")));
  return (
    <Page title={words.more}>
      <ul class="rows">
        {occasional().map(({ page, icon, title }) => (
          <li key={page}>
            <a class="row" href={`#${page}`}>
              <Icon name={icon} />
              <span class="row-text">{title}</span>
              <Icon name="forward" />
            </a>
          </li>
        ))}
      </ul>
      <Card>
        <LiveView load={() => bodyOf(api.GET("/api/v1/admin/me"))}>
          {({ name }) => <p>{words.signedInAs(name)}</p>}
        </LiveView>
        <Ask label={words.signOut} question={words.signOutQuestion} send={leave}>
          <p>{words.signOutMeans}</p>
        </Ask>
      </Card>
    </Page>
  );
}
