import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { ClientMessage, Player, StatsMessage } from "@weiqian/sdk";
import { replaceRouteLater } from "../app/browser/routes";
import { session } from "../app/session";
import { toast } from "../app/toasts";
import { catalog, gameName } from "../games/registry";
import { percent, t } from "../i18n/language";
import { tournamentWords } from "../i18n/tournament";
import { autofocus, Button, Dialog, Field, Figures, Form, Loading, NameField, Page, type Fields } from "../ui";
import { Credentials, LoginForm } from "./sign-in";

function Totals({ stats }: { stats: StatsMessage[] }) {
  const words = t().totals;
  return (
    <Figures columns={[words.ranked, words.games, words.wins, words.winRate]}>
      {stats.map(({ game, games: played, wins, win_rate }) => (
        <tr>
          <th scope="row">{gameName(game)}</th>
          <td>{played}</td>
          <td>{wins}</td>
          <td>{percent(win_rate)}</td>
        </tr>
      ))}
    </Figures>
  );
}

async function part(request: ClientMessage): Promise<void> {
  const moveOn = replaceRouteLater();
  await session.connection.request(request);
  session.forgetPlayer();
  moveOn("");
}

interface FormLinkProps {
  title: string;
  submit: string;
  send: (field: Fields) => Promise<void>;
  children: ComponentChildren;
}

/** A link to a form in a dialog, which closes once the server has agreed. */
function FormLink({ title, submit, send, children }: FormLinkProps) {
  const open = useSignal(false);
  return (
    <>
      <Button look="link" label={title} onClick={() => (open.value = true)} />
      <Dialog open={open} title={title}>
        <Form send={(field) => send(field).then(() => (open.value = false))} submit={submit}>
          {children}
        </Form>
      </Dialog>
    </>
  );
}

const CurrentPassword = ({ label }: { label: string }) => (
  <Field ref={autofocus} label={label} name="password" type="password" autocomplete="current-password" />
);

function RenameLink({ player }: { player: Player }) {
  const words = t().account;
  async function rename(field: Fields): Promise<void> {
    await session.connection.request({ type: "rename", name: field("name") });
  }
  return (
    <FormLink title={words.rename} submit={words.save} send={rename}>
      <NameField
        ref={autofocus}
        label={t().signIn.name}
        name="name"
        autocomplete="nickname"
        defaultValue={player.name}
      />
      <p class="aside">{words.renameKeeps}</p>
    </FormLink>
  );
}

function PasswordLink() {
  const words = t().account;
  async function change(field: Fields): Promise<void> {
    await session.connection.request({
      type: "change_password",
      password: field("password"),
      new_password: field("new"),
    });
    toast(words.passwordChanged);
  }
  return (
    <FormLink title={words.changePassword} submit={words.save} send={change}>
      <CurrentPassword label={words.currentPassword} />
      <Field label={words.nextPassword} name="new" type="password" minLength={8} autocomplete="new-password" />
      <p class="aside">{words.othersSignedOut}</p>
    </FormLink>
  );
}

function EverywhereLink() {
  const words = t().account;
  return (
    <FormLink
      title={words.logOutEverywhere}
      submit={words.logOut}
      send={() => part({ type: "logout", everywhere: true })}
    >
      <p>{words.everywhereMeans}</p>
    </FormLink>
  );
}

function DeleteLink({ player }: { player: Player }) {
  const words = t().account;
  const erase = (field: Fields) => part({ type: "delete_account", password: field("password") || undefined });
  return (
    <FormLink title={words.erase} submit={words.erase} send={erase}>
      <p>{words.eraseWarning}</p>
      {player.username && <CurrentPassword label={words.password} />}
    </FormLink>
  );
}

function Registration() {
  const words = t().account;
  const loggingIn = useSignal(false);
  const register = (field: Fields) =>
    session.connection.request({ type: "register", username: field("username"), password: field("password") });
  return (
    <div class="panel narrow">
      <h2>{words.register}</h2>
      <p class="aside">{words.whyRegister}</p>
      <Form send={register} submit={words.register}>
        <Credentials fresh />
      </Form>
      <Button look="link" label={t().signIn.haveAccount} onClick={() => (loggingIn.value = true)} />
      <Dialog open={loggingIn} title={words.logIn}>
        <LoginForm note={words.guestIsLost} />
      </Dialog>
    </div>
  );
}

export function AccountScreen({ player }: { player: Player }) {
  const words = t().account;
  const loadStats = () =>
    Promise.all(catalog.value.map(({ id }) => session.connection.request({ type: "stats", game: id })));
  return (
    <Page title={words.title}>
      <div class="panel narrow">
        <h2>
          <bdi>{player.name}</bdi>
        </h2>
        <p class="aside">{player.username ? words.signedInAs(player.username) : words.guest}</p>
        <Loading key={player.id} load={loadStats}>
          {(stats) => <Totals stats={stats} />}
        </Loading>
        {player.username && <Form send={() => part({ type: "logout" })} submit={words.logOut} primary={false} />}
        {session.entries.present && <p class="aside">{tournamentWords().nameIsFixed}</p>}
        <div class="links">
          {!session.entries.present && <RenameLink player={player} />}
          {player.username && <PasswordLink />}
          {player.username && <EverywhereLink />}
          <DeleteLink player={player} />
        </div>
      </div>
      {!player.username && <Registration />}
    </Page>
  );
}
