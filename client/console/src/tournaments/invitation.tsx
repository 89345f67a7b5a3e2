import { api, bodyOf } from "../api/client";
import { useLatest } from "../api/live";
import { playersLink, playersSite, readPlayersSite, setPlayersUrl } from "../api/players-site";
import { Field, QrCode } from "../shared";
import { Ask, type Fields } from "../ui/actions";
import { Card, Copyable, Note, OutsideLink } from "../ui/parts";
import { commonWords } from "../ui/words";
import { tournamentWords } from "./words";

function ChangeAddress() {
  const words = tournamentWords();
  const save = (field: Fields) => Promise.resolve(setPlayersUrl(field("url")));
  return (
    <Ask
      look="quiet"
      label={words.changeAddress}
      question={words.addressQuestion}
      submit={commonWords().save}
      send={save}
    >
      <Field
        label={words.address}
        name="url"
        type="url"
        pattern="https?://.+"
        placeholder="https://games.example.org/"
        defaultValue={playersSite().url}
      />
      <p class="aside">{words.addressKept}</p>
    </Ask>
  );
}

export function Invitation({ code }: { code: string }) {
  const words = tournamentWords();
  const link = playersLink(`enter/${code}`);
  const { isFixed, isUnreachable } = playersSite();
  const door = useLatest(() => bodyOf(api.GET("/api/v1/admin/door")));
  // A colleague may correct the address while its QR code is on show.
  useLatest(readPlayersSite);
  return (
    <Card title={words.invite} about={words.inviteAbout}>
      {isUnreachable && (
        <Note tone="warning" title={words.unreachable}>
          <p>{isFixed ? words.unreachableSetting : words.unreachableCure}</p>
        </Note>
      )}
      {door?.open === false && (
        <Note tone="warning" title={words.doorClosed}>
          <p>
            <a href="#door">{words.openDoor}</a>
          </p>
        </Note>
      )}
      <QrCode label={words.qrCode} text={link} />
      <p class="code">{code}</p>
      <Copyable label={words.entryLink} text={link} />
      {!isFixed && !isUnreachable && <p class="aside">{words.tryIt}</p>}
      {!isFixed && <ChangeAddress />}
    </Card>
  );
}

export function BigScreen({ tournament }: { tournament: string }) {
  const words = tournamentWords();
  const link = playersLink(`screen/${tournament}`);
  return (
    <Card title={words.screen} about={words.screenAbout}>
      <Copyable label={words.screenLink} text={link} />
      <OutsideLink label={words.openScreen} href={link} />
    </Card>
  );
}
