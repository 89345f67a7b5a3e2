import { api, bodyOf, type Schemas } from "../api/client";
import { saveAs } from "../api/download";
import { dateAndTime } from "../shared";
import { Act } from "../ui/actions";
import { ago, duration, fileSize } from "../ui/format";
import { LiveView } from "../ui/live-view";
import { Page } from "../ui/page";
import { Card, Note, Row, Verbatim } from "../ui/parts";
import { commonWords } from "../ui/words";
import { serverWords } from "./words";

async function download(backup: string): Promise<void> {
  saveAs(
    backup,
    await bodyOf(api.GET("/api/v1/admin/backups/{backup}", { params: { path: { backup } }, parseAs: "blob" })),
  );
}

function Taking({ running, status: { state, last_good, last_failure, interval_ms } }: Schemas["BackupList"]) {
  const words = serverWords().backups;
  return (
    <Card>
      <p>{words.about}</p>
      <p class="aside">{interval_ms ? words.every(duration(interval_ms)) : words.manual}</p>
      {last_failure && (
        <Note tone="bad" title={words.failed(ago(last_failure.at))}>
          <p>{words.failures[last_failure.reason]}</p>
          <Verbatim label={serverWords().technical} text={last_failure.detail} />
        </Note>
      )}
      {last_good && <Note tone={state === "good" ? "good" : "warning"} title={words.last(ago(last_good.taken_at))} />}
      {running ? (
        <p class="empty" role="status">
          {words.running}
        </p>
      ) : (
        <Act look="primary" label={words.take} act={() => api.POST("/api/v1/admin/backups")} />
      )}
    </Card>
  );
}

export function BackupsPage() {
  const words = serverWords().backups;
  return (
    <Page title={words.title} parent="more">
      <LiveView load={() => bodyOf(api.GET("/api/v1/admin/backups"))}>
        {(list) => (
          <>
            <Taking {...list} />
            <Card title={words.kept} about={list.backups.length > 0 ? words.keptAbout : undefined}>
              {list.folder_fault ? (
                <Note tone="bad" title={words.unreadable}>
                  <p>{words.unreadableCure}</p>
                  <Verbatim label={serverWords().technical} text={list.folder_fault} />
                </Note>
              ) : (
                list.backups.length === 0 && <p class="aside">{words.none}</p>
              )}
              <ul class="rows">
                {list.backups.map(({ name, bytes, taken_at }) => (
                  <Row key={name} title={dateAndTime(taken_at)} details={[fileSize(bytes)]}>
                    <Act
                      label={commonWords().download}
                      busyLabel={commonWords().downloading}
                      act={() => download(name)}
                    />
                  </Row>
                ))}
              </ul>
            </Card>
          </>
        )}
      </LiveView>
    </Page>
  );
}
