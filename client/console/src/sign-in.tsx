import { useSignal } from "@preact/signals";
import { Refusal } from "@weiqian/sdk";
import { api } from "./api/client";
import { signIn, wasRevoked } from "./api/key";
import { Switch } from "./shared";
import { Form } from "./ui/actions";
import { TextField } from "./ui/inputs";
import { Page } from "./ui/page";
import { Card, Note } from "./ui/parts";
import { commonWords } from "./ui/words";
import { shellWords } from "./words";

export function SignInPage() {
  const words = shellWords();
  const typed = useSignal("");
  const remember = useSignal(false);
  async function tryKey(): Promise<void> {
    // A chat program adds spaces and invisible marks, and a Chinese keyboard widens letters.
    const secret = typed.value.normalize("NFKC").replace(/[\s\p{Cf}]/gu, "");
    if (!/^[!-~]+$/.test(secret)) throw new Refusal("bad_token", "no header could carry that");
    await api.GET("/api/v1/admin/me", { headers: { Authorization: `Bearer ${secret}` } });
    signIn(secret, remember.value);
  }
  return (
    <Page title={commonWords().console}>
      {wasRevoked.value && (
        <Note tone="warning" title={words.revoked}>
          <p>{words.revokedCure}</p>
        </Note>
      )}
      <Card title={words.signIn} about={words.keyAbout}>
        <Form submit={words.signIn} send={tryKey}>
          {/* It has no name, so that no form could ever put it in an address. */}
          <TextField label={words.key} text={typed} type="password" autocomplete="current-password" />
          <div class="explained">
            <Switch label={words.remember} value={remember.value} onChange={(on) => (remember.value = on)} />
            <p class="aside">{words.rememberAbout}</p>
          </div>
        </Form>
      </Card>
      {!isSecureContext && <p class="aside">{words.unencrypted}</p>}
    </Page>
  );
}
