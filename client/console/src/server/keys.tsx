import { useSignal } from "@preact/signals";
import { api, bodyOf, type Schemas } from "../api/client";
import { Button, dateAndTime, Field } from "../shared";
import { Ask, type Fields } from "../ui/actions";
import { Pick } from "../ui/inputs";
import { LiveView } from "../ui/live-view";
import { Page } from "../ui/page";
import { Badge, Card, Copyable, Note, Row } from "../ui/parts";
import { serverWords } from "./words";

/** The new key is held nowhere but here, and is not in a dialog that a stray Back would close. */
function NewKey() {
  const words = serverWords().keys;
  const scope = useSignal<Schemas["KeyScope"]>("admin");
  const made = useSignal<Schemas["NewKey"] | null>(null);
  async function create(field: Fields): Promise<void> {
    made.value = await bodyOf(api.POST("/api/v1/admin/keys", { body: { name: field("name"), scope: scope.value } }));
  }
  if (made.value) {
    return (
      <Card title={words.made(made.value.name)}>
        <Note tone="warning" title={words.once} />
        <Copyable label={words.secret} text={made.value.key} />
        <Button look="primary" label={words.saved} onClick={() => (made.value = null)} />
      </Card>
    );
  }
  return (
    <Ask look="primary" label={words.create} question={words.create} submit={words.submit} send={create}>
      <Field label={words.name} name="name" maxLength={40} autocomplete="off" autocapitalize="off" />
      <Pick
        label={words.scope}
        value={scope.value}
        options={words.scopes}
        hint={words.scopeHints[scope.value]}
        onChange={(chosen) => (scope.value = chosen)}
      />
    </Ask>
  );
}

function KeyRow({ name, scope, created_at, isOwn }: Schemas["Key"] & { isOwn: boolean }) {
  const words = serverWords().keys;
  const revoke = () => api.DELETE("/api/v1/admin/keys/{name}", { params: { path: { name } } });
  return (
    <Row
      title={name}
      badges={isOwn && <Badge tone="good">{words.yours}</Badge>}
      details={[words.scopes[scope], words.since(dateAndTime(created_at))]}
    >
      {!isOwn && (
        <Ask danger label={words.revoke} question={words.revokeQuestion(name)} send={revoke}>
          <p>{words.revokeMeans}</p>
        </Ask>
      )}
    </Row>
  );
}

export function KeysPage() {
  const words = serverWords().keys;
  const load = () => Promise.all([bodyOf(api.GET("/api/v1/admin/keys")), bodyOf(api.GET("/api/v1/admin/me"))]);
  return (
    <Page title={words.title} parent="more">
      <p class="aside">{words.about}</p>
      <NewKey />
      <LiveView load={load}>
        {([{ keys }, own]) => (
          <ul class="rows">
            {keys.map((key) => (
              <KeyRow
                key={key.name}
                name={key.name}
                scope={key.scope}
                created_at={key.created_at}
                isOwn={key.name === own.name}
              />
            ))}
          </ul>
        )}
      </LiveView>
    </Page>
  );
}
