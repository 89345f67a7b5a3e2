import { bilingual } from "./shared";

const en = {
  more: "More",
  key: "Your key",
  keyAbout: "Paste the key that your technical colleague gave you.",
  remember: "Stay signed in on this device",
  rememberAbout: "Leave this off on a computer that others use.",
  signIn: "Sign in",
  revoked: "Your key no longer works",
  revokedCure: "It has been revoked. Ask a colleague for a new one.",
  unencrypted:
    "This connection is not encrypted, so others on this network could read your key. Use it only on a network that you trust.",
  signedInAs: (name: string) => `You are signed in with the key “${name}”.`,
  signOut: "Sign out",
  signOutQuestion: "Sign out of the console?",
  signOutMeans: "You will need your key to come back.",
};

const zh: typeof en = {
  more: "更多",
  key: "你的密钥",
  keyAbout: "请粘贴技术同事发给你的密钥。",
  remember: "在这台设备上保持登录",
  rememberAbout: "公用电脑请不要开启。",
  signIn: "登录",
  revoked: "你的密钥已失效",
  revokedCure: "它已被作废，请向同事要一把新的。",
  unencrypted: "当前连接没有加密，同一网络里的人可能看到你的密钥。请只在信得过的网络里使用。",
  signedInAs: (name) => `当前使用的密钥：“${name}”`,
  signOut: "退出登录",
  signOutQuestion: "退出管理台？",
  signOutMeans: "下次登录需要重新输入密钥。",
};

export const shellWords = bilingual({ en, zh });
