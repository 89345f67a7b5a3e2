// Makes JWTs and checks webhooks with libraries that share no code with the server. One JSON line in, one out.
import { createInterface } from "node:readline";
import { exportJWK, generateKeyPair, importJWK, SignJWT, UnsecuredJWT } from "jose";
import { Webhook } from "standardwebhooks";

const tools = {
  async key({ alg, kid }) {
    const { publicKey, privateKey } = await generateKeyPair(alg);
    return { alg, kid, public: { ...(await exportJWK(publicKey)), kid }, private: await exportJWK(privateKey) };
  },
  async sign({ key, header, claims }) {
    const fields = { alg: key.alg, kid: key.kid, ...header };
    if (fields.alg === "none") return new UnsecuredJWT(claims).encode();
    const signer = key.secret ? Buffer.from(key.secret) : await importJWK(key.private, fields.alg);
    return new SignJWT(claims).setProtectedHeader(fields).sign(signer, { crit: { hurry: true } });
  },
  verify: ({ secret, body, headers }) => new Webhook(secret).verify(body, headers),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { tool, ...fields } = JSON.parse(line);
  try {
    console.log(JSON.stringify({ value: await tools[tool](fields) }));
  } catch (error) {
    console.log(JSON.stringify({ error: String(error) }));
  }
}
