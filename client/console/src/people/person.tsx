import { useSignal } from "@preact/signals";
import { api, bodyOf, type Schemas } from "../api/client";
import { Log } from "../records/log";
import { dateAndTime, Field, toast } from "../shared";
import { Act, Ask, type Fields } from "../ui/actions";
import { LiveView } from "../ui/live-view";
import { Page } from "../ui/page";
import { Card, Copyable, Facts, Note } from "../ui/parts";
import { banDetails, Presence } from "./people";
import { Rename } from "./rename";
import { peopleWords } from "./words";

type Person = Schemas["Person"];

function Actions({ person: { id, name, username, ban } }: { person: Person }) {
  const words = peopleWords();
  const params = { path: { player: id } };
  const password = useSignal<string | null>(null);
  const rename = (name: string) => api.POST("/api/v1/admin/players/{player}/rename", { params, body: { name } });
  const impose = (field: Fields) =>
    api.POST("/api/v1/admin/players/{player}/ban", { params, body: { note: field("note") || null } });
  const lift = () =>
    api.POST("/api/v1/admin/players/{player}/unban", { params }).then(() => toast(words.unbanned(name)));
  async function reset(): Promise<void> {
    password.value = (await bodyOf(api.POST("/api/v1/admin/players/{player}/reset-password", { params }))).password;
  }
  return (
    <>
      {password.value && username && (
        <div class="explained password">
          <Note tone="good" title={words.newPassword}>
            <p>{words.passwordOnce(username)}</p>
          </Note>
          <Copyable label={words.newPassword} text={password.value} />
        </div>
      )}
      <div class="buttons">
        <Rename name={name} send={rename} />
        {username && (
          <Ask label={words.reset} question={words.resetQuestion(name)} send={reset}>
            <p>{words.resetMeans}</p>
          </Ask>
        )}
        {ban ? (
          <Act label={words.unban} act={lift} />
        ) : (
          <Ask danger label={words.ban} question={words.banQuestion(name)} send={impose}>
            <p>{words.banMeans}</p>
            <Field label={words.note} name="note" required={false} maxLength={200} autocomplete="off" />
          </Ask>
        )}
      </div>
    </>
  );
}

function Profile({ person }: { person: Person }) {
  const words = peopleWords();
  const { name, kind, username, table, ban, seen_at, created_at } = person;
  return (
    <Card>
      <h2>
        <bdi>{name}</bdi> <Presence of={person} />
      </h2>
      {ban && (
        <Note tone="bad" title={banDetails(ban).filter(Boolean).join(" · ") || words.banned}>
          <p>
            {words.mayReturn} <a href="#door">{words.door.title}</a>
          </p>
        </Note>
      )}
      <Facts
        facts={[
          [words.table, table && <a href={`#tables/${table.id}`}>{words.atTable(table.code)}</a>],
          [words.kind, words.kinds[kind]],
          [words.username, username],
          [words.lastVisit, dateAndTime(seen_at)],
          [words.firstVisit, dateAndTime(created_at)],
        ]}
      />
      <Actions person={person} />
    </Card>
  );
}

export function PersonPage({ player }: { player: string }) {
  const words = peopleWords();
  return (
    <Page title={words.one} parent="people">
      <LiveView load={() => bodyOf(api.GET("/api/v1/admin/players/{player}", { params: { path: { player } } }))}>
        {(person) => (
          <>
            <Profile person={person} />
            <Card title={words.history}>
              <Log target={person.id} empty={words.noHistory} />
            </Card>
          </>
        )}
      </LiveView>
    </Page>
  );
}
