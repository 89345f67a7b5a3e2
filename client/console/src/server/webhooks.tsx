import { api, bodyOf, type Schemas } from "../api/client";
import { dateAndTime, toast } from "../shared";
import { Act } from "../ui/actions";
import { LiveView } from "../ui/live-view";
import { Page } from "../ui/page";
import { Badge, Empty, Row } from "../ui/parts";
import { serverWords } from "./words";

/** One, or else all. */
async function resend(webhook?: string): Promise<void> {
  await api.POST("/api/v1/admin/webhooks/resend", { body: { webhook } });
  toast(serverWords().webhooks.resent);
}

function WebhookRow({ id, queued_at, failures, next_try_at, last_error }: Schemas["FailedWebhook"]) {
  const words = serverWords().webhooks;
  return (
    <Row
      title={id.startsWith("tournament_") ? words.kinds.tournament : words.kinds.game}
      badges={next_try_at ? <Badge tone="warning">{words.retrying}</Badge> : <Badge tone="bad">{words.givenUp}</Badge>}
      details={[dateAndTime(queued_at), words.tries(failures), last_error]}
    >
      <Act label={words.resend} act={() => resend(id)} />
    </Row>
  );
}

export function WebhooksPage() {
  const words = serverWords().webhooks;
  return (
    <Page title={words.title} parent="more">
      <p class="aside">{words.about}</p>
      <LiveView load={() => bodyOf(api.GET("/api/v1/admin/webhooks"))}>
        {({ configured, total, webhooks }) =>
          total === 0 ? (
            <Empty>{configured ? words.none : words.off}</Empty>
          ) : (
            <>
              {total > 1 && <Act look="primary" label={words.resendAll(total)} act={() => resend()} />}
              <ul class="rows">
                {webhooks.map((webhook) => (
                  <WebhookRow key={webhook.id} {...webhook} />
                ))}
              </ul>
            </>
          )
        }
      </LiveView>
    </Page>
  );
}
