import "../styles/main.css";
import { effect } from "@preact/signals";
import { Fragment, render } from "preact";
import { key } from "./api/key";
import { MorePage, Navigation } from "./navigation";
import { DoorPage } from "./people/door";
import { NoticePage } from "./people/notice";
import { PeoplePage } from "./people/people";
import { PersonPage } from "./people/person";
import { LogPage } from "./records/log";
import { ResultsPage } from "./records/results";
import { BackupsPage } from "./server/backups";
import { KeysPage } from "./server/keys";
import { OverviewPage } from "./server/overview";
import { RulesetsPage } from "./server/rulesets";
import { WebhooksPage } from "./server/webhooks";
import { followAddress, languageTag, route, savePlace, Toasts, type Route } from "./shared";
import { SignInPage } from "./sign-in";
import { TablePage } from "./tables/table";
import { TablesPage } from "./tables/tables";
import { NewTournamentPage } from "./tournaments/create";
import { TournamentsPage } from "./tournaments/list";
import { TournamentPage } from "./tournaments/tournament";

function pageAt({ page, argument, detail }: Route) {
  switch (page) {
    case "people":
      return argument === "" || argument === "banned" ? (
        <PeoplePage tab={argument} />
      ) : (
        <PersonPage player={argument} />
      );
    case "tables":
      return argument === "" ? <TablesPage /> : <TablePage table={argument} />;
    case "tournaments":
      if (argument === "") return <TournamentsPage />;
      return argument === "new" ? <NewTournamentPage /> : <TournamentPage tournament={argument} tab={detail} />;
    case "more":
      return <MorePage />;
    case "notice":
      return <NoticePage />;
    case "door":
      return <DoorPage />;
    case "results":
      return <ResultsPage />;
    case "log":
      return <LogPage />;
    case "backups":
      return <BackupsPage />;
    case "rules":
      return <RulesetsPage />;
    case "keys":
      return <KeysPage />;
    case "webhooks":
      return <WebhooksPage />;
    default:
      return <OverviewPage />;
  }
}

function Console() {
  if (key.value === null) return <SignInPage />;
  const { page, argument } = route.value;
  return (
    <div class="console">
      <Navigation />
      <Fragment key={`${page}/${argument}`}>{pageAt(route.value)}</Fragment>
    </div>
  );
}

followAddress();
addEventListener("popstate", followAddress);
addEventListener("pagehide", savePlace);
effect(() => void (document.documentElement.lang = languageTag()));
render(<Console />, document.body.appendChild(document.createElement("div")));
render(<Toasts />, document.body.appendChild(document.createElement("div")));
