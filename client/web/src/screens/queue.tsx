import type { Game, QueueRequest } from "@weiqian/sdk";
import { replaceRoute } from "../app/browser/routes";
import { session } from "../app/session";
import { causeOf } from "../app/toasts";
import { t } from "../i18n/language";
import { Button, Notice, Page, pictures } from "../ui";

function Queued({ request, waiting }: { request: QueueRequest; waiting: number }) {
  const words = t().queue;
  const seconds = session.queue.clock.seconds.value ?? 0;
  const share = Math.min(1, (seconds * 1000) / (session.server.value?.limits.queue_window_ms ?? 1));
  const faces = [...pictures.values()].slice(0, request.seats ?? pictures.size);
  return (
    <div class="queue">
      <div class="dial" role="timer" aria-label={words.secondsLeft(seconds)}>
        <svg viewBox="0 0 100 100" aria-hidden="true">
          <circle cx="50" cy="50" r="46" />
          <circle cx="50" cy="50" r="46" pathLength={1} style={{ "--share": share }} />
        </svg>
        <b key={seconds}>{seconds}</b>
        <span>{words.seconds}</span>
      </div>
      <p class="queue-count" role="status">
        {words.waiting(waiting)}
      </p>
      <div class="queue-seats" aria-hidden="true">
        {faces.map((face, place) => (
          <span>{place < waiting && <img src={face} alt="" />}</span>
        ))}
      </div>
      <p>{words.about}</p>
      <Button label={t().cancel} onClick={() => replaceRoute(`online/${request.game}`)} />
    </div>
  );
}

function NotQueued({ request, why }: { request: QueueRequest; why: string }) {
  const words = t().queue;
  const seconds = session.queue.clock.seconds.value;
  return (
    <Notice animal="rabbit" alert={why}>
      {!!seconds && <p role="timer">{t().tryAgainIn(seconds)}</p>}
      <div class="buttons">
        <Button label={words.playBots} href={`#solo/${request.game}`} />
        {!seconds && <Button look="primary" label={words.again} onClick={() => session.enterQueue(request)} />}
      </div>
    </Notice>
  );
}

export function QueueScreen({ game, seats }: { game: Game; seats?: number }) {
  const words = t().queue;
  const request: QueueRequest = { type: "queue", game, seats };
  const ticket = session.queue.ticket.value;
  const why = ticket?.state === "refused" ? causeOf(ticket.refusal) : ticket ? words.nobody : words.ended;
  return (
    <Page title={words.title}>
      {ticket?.state === "waiting" ? (
        <Queued request={request} waiting={ticket.waiting} />
      ) : (
        <NotQueued request={request} why={why} />
      )}
    </Page>
  );
}
