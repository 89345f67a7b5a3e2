import { signal } from "@preact/signals";
import { randomHex, Refusal } from "@weiqian/sdk/internal";
import createClient from "openapi-fetch";
import { key, signOut, wasRevoked } from "./key";
import type { components, paths } from "./routes.generated";

export type Schemas = components["schemas"];

const answerMs = 8000;

/** Counts the requests that may have changed something, so that whatever is on the screen is read again. */
export const writes = signal(0);

/** The last change, if it may have acted without saying so. Sent again, it carries the same `Idempotency-Key`. */
let unanswered: { request: string; id: string } | null = null;
addEventListener("popstate", () => (unanswered = null));

const offline = () => new Refusal("offline", "the server did not answer");

/** A change that may have been made all the same. */
export class Unanswered extends Refusal {}

/** Whether waiting may cure it. */
export const isOutage = ({ code }: Refusal): boolean => ["offline", "unavailable", "rate_limited"].includes(code);

async function exchange(request: Request): Promise<Response> {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), answerMs);
  try {
    const response = await fetch(request, { signal: patience.signal });
    // A file takes as long as it takes.
    if (!response.headers.get("Content-Type")?.includes("json")) clearTimeout(timer);
    return response.status === 204 ? response : new Response(await response.blob(), response);
  } catch {
    throw offline();
  } finally {
    clearTimeout(timer);
  }
}

async function refusalIn(response: Response): Promise<Refusal> {
  // Anything else is a proxy's word that the server is away.
  if (!response.headers.get("Content-Type")?.startsWith("application/problem+json")) return offline();
  const { code, detail, retry_in_ms, reason, field } = (await response.json()) as Schemas["Problem"];
  return new Refusal(code, detail, retry_in_ms, { reason: reason as never, field });
}

async function send(request: Request): Promise<Response> {
  // Only the sign-in page brings a key of its own.
  const signedWith = request.headers.has("Authorization") ? null : key.peek();
  if (signedWith) request.headers.set("Authorization", `Bearer ${signedWith}`);
  const response = await exchange(request);
  if (response.ok) return response;
  if (response.status === 401 && signedWith && signedWith === key.peek()) {
    wasRevoked.value = true;
    signOut();
  }
  throw await refusalIn(response);
}

async function write(request: Request): Promise<Response> {
  const text = `${request.method} ${request.url} ${await request.clone().text()}`;
  const attempt = unanswered?.request === text ? unanswered : { request: text, id: randomHex(16) };
  if (request.method === "POST") request.headers.set("Idempotency-Key", attempt.id);
  unanswered = null;
  try {
    return await send(request);
  } catch (error) {
    if (!(error instanceof Refusal) || !isOutage(error)) throw error;
    unanswered = attempt;
    throw new Unanswered(error.code, error.message, error.retryInMs, { reason: error.reason as never });
  } finally {
    writes.value++;
  }
}

/** An estimate and a check are POSTs only because they have a body. */
const onlyReads = ({ method, url }: Request): boolean =>
  method === "GET" || (/(-estimates|\/check)$/.test(url) && method === "POST");

/** The HTTP API, at the page's own address. A call rejects with a `Refusal`. */
export const api = createClient<paths, "application/json">({
  baseUrl: new URL(".", location.href).href,
  fetch: (request) => (onlyReads(request) ? send(request) : write(request)),
  cache: "no-store",
  // A redirect would take the key to another address.
  redirect: "error",
});

export const bodyOf = async <T>(call: Promise<{ data?: T }>): Promise<T> => (await call).data as T;
