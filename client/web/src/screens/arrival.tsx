// The screens on the way to a table, and the one for a connection that has been sent away.

import { useSignal } from "@preact/signals";
import { isRefusal, type JoinRequest, type Refusal, type Table, type WatchRequest } from "@weiqian/sdk";
import { replaceRoute, route } from "../app/browser/routes";
import { session } from "../app/session";
import { causeOf } from "../app/toasts";
import { t } from "../i18n/language";
import { Button, Loading, Notice, Page, Waiting } from "../ui";
import { costOfLeaving } from "./table/leaving";

export function ConnectingScreen() {
  return (
    <Page title={t().appName}>
      <Waiting />
    </Page>
  );
}

function SeatedElsewhere({ table, onLeave }: { table: Table; onLeave: () => void }) {
  const words = t().leaving;
  return (
    <Notice animal="leopard" alert={words.elsewhere}>
      {costOfLeaving(table).map((cost) => (
        <p>{cost}</p>
      ))}
      <div class="buttons">
        <Button label={words.goBack} onClick={() => replaceRoute(`table/${table.table}`)} />
        <Button look="primary" label={words.leaveForThis} onClick={onLeave} />
      </div>
    </Notice>
  );
}

function TooLate({ refusal }: { refusal: Refusal }) {
  return (
    <Notice animal="rabbit" alert={causeOf(refusal)}>
      <div class="buttons">
        <Button label={t().home.title} href="#" />
        <Button look="primary" label={t().signIn.watchInstead} onClick={() => replaceRoute(`watch/${refusal.table}`)} />
      </div>
    </Notice>
  );
}

/** Returns the refusal if it leaves the player a choice. */
async function arrive(request: JoinRequest | WatchRequest): Promise<Refusal | void> {
  try {
    const reply = await session.connection.request(request);
    if (reply.type === "table" && reply.you.length > 0) replaceRoute(`table/${reply.table}`);
  } catch (error) {
    if (isRefusal(error, "already_playing")) return error;
    if (request.type === "join" && isRefusal(error, "not_allowed", "table_full") && error.table) return error;
    throw error;
  }
}

/** Seen only while the request is out or if it fails: a snapshot brings the table's own screen. */
export function ArrivalScreen({ request }: { request: JoinRequest | WatchRequest }) {
  const { table } = session;
  const leaves = useSignal(0);
  async function load(): Promise<Refusal | void> {
    if (leaves.value > 0) await session.leaveTable(`${route.value.page}/${route.value.argument}`);
    return arrive(request);
  }
  function choice(refusal: Refusal) {
    if (refusal.code !== "already_playing") return <TooLate refusal={refusal} />;
    return table && <SeatedElsewhere table={table} onLeave={() => leaves.value++} />;
  }
  return (
    <Page title={request.type === "join" ? t().signIn.invited : t().table.watching}>
      <Loading key={leaves.value} load={load}>
        {(refusal) => (refusal ? choice(refusal) : null)}
      </Loading>
    </Page>
  );
}

/** In a site's frame, only the site can sign its member in again. */
export function LapsedScreen() {
  return (
    <Page title={t().appName} lead={null}>
      <Notice animal="dog">
        <h2>{t().link.lapsed.title}</h2>
        <p>{t().link.lapsed.detail}</p>
      </Notice>
    </Page>
  );
}

export function DisplacedScreen({ why }: { why: "replaced" | "refused" }) {
  const words = t().link;
  // The page starts afresh with the browser's player, if another tab has changed that since.
  const playHere = (): void => (session.identity.outdated ? location.reload() : session.connection.connect());
  const playAsAnother = (): void => {
    session.identity.setApart();
    session.forgetPlayer();
    replaceRoute("");
    location.reload();
  };
  return (
    <Page title={t().appName} lead={null}>
      <Notice animal="dog">
        <h2>{words[why].title}</h2>
        <p>{words[why].detail}</p>
        <Button look="primary" label={words.playHere} onClick={playHere} />
        {why === "replaced" && !session.identity.framedMember && (
          <Button look="link" label={words.asAnother} onClick={playAsAnother} />
        )}
      </Notice>
    </Page>
  );
}
