// Checks a signature as https://www.standardwebhooks.com has it.

import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import type { GameResult, TournamentResult } from "./api.generated.js";

interface Posted<Type, Data> {
  /** The same each time that this one is sent. */
  id: string;
  type: Type;
  timestamp: string;
  data: Data;
}

/** Later releases may post other types. */
export type Webhook = Posted<"game.finished", GameResult> | Posted<"tournament.finished", TournamentResult>;

/** Those of a `fetch` request, or of Node's `http`. */
export type WebhookHeaders = Iterable<[string, string]> | Record<string, string | string[] | undefined>;

/** The request is not the server's, or is an old one played again. */
export class BadWebhook extends Error {
  override readonly name = "BadWebhook";
}

const toleranceS = 5 * 60;

function keyOf(secret: string): Uint8Array {
  const encoded = /^whsec_([A-Za-z0-9+/]{2,}={0,2})$/.exec(secret.trim())?.[1];
  if (!encoded) throw new TypeError("a webhook secret is `whsec_` and then base64");
  return Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0));
}

function header(headers: WebhookHeaders, wanted: string): string {
  const entries = Symbol.iterator in headers ? [...headers] : Object.entries(headers);
  const value = entries.find(([name]) => name.toLowerCase() === wanted)?.[1];
  if (!value) throw new BadWebhook(`the header ${wanted} is missing`);
  return [value].flat().join(" ");
}

/** Takes the same time wherever they differ. */
function isSame(given: string, expected: string): boolean {
  let difference = given.length ^ expected.length;
  for (let at = 0; at < expected.length; at++) difference |= given.charCodeAt(at) ^ expected.charCodeAt(at);
  return difference === 0;
}

/** The content of a webhook, or else a `BadWebhook` is thrown. `body` must be as it came, not parsed. */
export function verifyWebhook(secret: string, headers: WebhookHeaders, body: string | Uint8Array): Webhook {
  const key = keyOf(secret);
  const bytes = typeof body === "string" ? utf8ToBytes(body) : body;
  if (!(bytes instanceof Uint8Array)) throw new TypeError("give the body as it came, as text or bytes, not parsed");
  const id = header(headers, "webhook-id");
  const sentAt = header(headers, "webhook-timestamp");
  const digest = hmac(sha256, key, concatBytes(utf8ToBytes(`${id}.${sentAt}.`), bytes));
  const expected = `v1,${btoa(String.fromCharCode(...digest))}`;
  const signatures = header(headers, "webhook-signature").split(" ");
  if (!signatures.some((signature) => isSame(signature, expected)))
    throw new BadWebhook("the signature does not match the secret and the body");
  if (!(Math.abs(Date.now() / 1000 - Number(sentAt)) <= toleranceS))
    throw new BadWebhook("it was not signed within five minutes of this machine's clock");
  return { ...(JSON.parse(new TextDecoder().decode(bytes)) as Webhook), id };
}
