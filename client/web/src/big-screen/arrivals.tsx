import type { TournamentProgress } from "@weiqian/sdk/backend";
import { linkTo, onLoopback } from "../app/browser/routes";
import { count, t } from "../i18n/language";
import { tournamentWords } from "../i18n/tournament";
import { Portrait, QrCode } from "../ui";
import { NamesWall } from "./names-wall";

/** In two halves, which are easier to carry from the screen to a phone. */
export const Code = ({ code }: { code: string }) => <p class="code">{code.replace(/^.{4}/, "$& ")}</p>;

export const EntryQrCode = ({ code }: { code: string }) => (
  <QrCode label={tournamentWords().screen.qr} text={linkTo(`enter/${code}`)} />
);

function Invitation({ code }: { code: string }) {
  const words = tournamentWords().screen;
  if (onLoopback) {
    return (
      <section class="panel invitation">
        <Portrait animal="dog" />
        <h2>{words.loopback}</h2>
        <p>{words.loopbackMeans}</p>
        <Code code={code} />
      </section>
    );
  }
  // A browser tries HTTPS or HTTP by itself.
  const address = location.host + location.pathname.replace(/\/$/, "");
  return (
    <section class="panel invitation">
      <h2>{words.scan}</h2>
      <EntryQrCode code={code} />
      <p>
        {words.orOpen} <b>{address}</b>
        <br />
        {words.thenType(t().modes.private)}
      </p>
      <Code code={code} />
    </section>
  );
}

/** The way in, and the names as they come. */
export function Arrivals({ progress: { code, entrants, latest } }: { progress: TournamentProgress }) {
  const words = tournamentWords().screen;
  return (
    <>
      {code && <Invitation code={code} />}
      <section class="arrivals">
        <h2>
          <b key={entrants}>{count(entrants)}</b> {words.entered}
        </h2>
        {!code && <p>{words.byOrganiser}</p>}
        <NamesWall names={latest} total={entrants} />
      </section>
    </>
  );
}
