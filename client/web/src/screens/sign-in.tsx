import { useSignal } from "@preact/signals";
import { session } from "../app/session";
import { t } from "../i18n/language";
import { autofocus, Button, Field, Form, NameField, Page, Portrait, type Fields } from "../ui";

export function Credentials({ fresh }: { fresh: boolean }) {
  const words = t().account;
  return (
    <>
      <NameField label={words.username} name="username" autocomplete="username" autocapitalize="none" />
      <Field
        label={fresh ? words.newPassword : words.password}
        name="password"
        type="password"
        minLength={fresh ? 8 : undefined}
        autocomplete={fresh ? "new-password" : "current-password"}
      />
    </>
  );
}

export function LoginForm({ note }: { note?: string }) {
  const logIn = (field: Fields) =>
    session.connection.request({ type: "login", username: field("username"), password: field("password") });
  return (
    <Form send={logIn} submit={t().account.logIn}>
      {note && <p>{note}</p>}
      <Credentials fresh={false} />
    </Form>
  );
}

interface SignInProps {
  title?: string;
  submit?: string;
  withAccount?: boolean;
}

/** Stands before any page that needs a player. The route is kept, so that page follows. */
export function SignInScreen({ title, submit, withAccount = false }: SignInProps) {
  const words = t().signIn;
  const hasAccount = useSignal(withAccount);
  const greet = (field: Fields) => session.connection.request({ type: "hello", name: field("name") });
  return (
    <Page title={title ?? words.title}>
      <div class="panel narrow" key={hasAccount.value}>
        <Portrait animal="lion" />
        <h2 class="centred">{hasAccount.value ? t().account.logIn : words.ask}</h2>
        {hasAccount.value ? (
          <LoginForm />
        ) : (
          <Form send={greet} submit={submit ?? words.go}>
            <NameField ref={autofocus} label={words.name} name="name" autocomplete="nickname" />
          </Form>
        )}
        {session.offersAccounts && (
          <Button
            look="link"
            label={hasAccount.value ? words.asGuest : words.haveAccount}
            onClick={() => (hasAccount.value = !hasAccount.value)}
          />
        )}
      </div>
    </Page>
  );
}
