import { checkOptions, Unreachable } from "../errors.js";
import { randomHex } from "../fairness/fair-stream.js";
import type { Reason } from "../messages.generated.js";
import { Refusal } from "../transport/requests.js";
import { backoffMs, isTransient } from "../transport/retries.js";
import type { BusyPlayer, Problem } from "./api.generated.js";

export interface ApiOptions {
  /** Such as `http://127.0.0.1:8080`. */
  url: string;
  /** From `weiqian-server admin key create`. Without one, only the public routes answer. */
  key?: string | undefined;
  /** How long to keep trying a server that cannot be reached, or that puts a request off. 30 s by default. */
  patienceMs?: number;
}

/** The API's refusal, with its HTTP status. */
export class ApiRefusal extends Refusal {
  readonly status: number;
  /** With `already_playing`, those who sit at other tables. */
  readonly busy: BusyPlayer[];

  constructor({ code, detail, retry_in_ms, reason, field, status, busy = [] }: Problem) {
    super(code, detail, retry_in_ms, { reason: reason as Reason | undefined, field });
    this.status = status;
    this.busy = busy;
  }
}

interface Call {
  query?: object;
  body?: object;
  idempotencyKey?: string | undefined;
}

const answerMs = 10_000;
/** From a proxy, or a server in a flood, these come with no problem document. */
const notNow = [429, 502, 503, 504];

/** Carries the API's requests, and sends each again until it has an answer. A POST acts once, by its key. */
export class Http {
  private readonly root: string;

  constructor(private readonly options: ApiOptions) {
    checkOptions("Api", options, { url: true, key: true, patienceMs: true });
    if (!/^https?:\/\/[^/]/i.test(options.url))
      throw new TypeError(`${options.url} is not an address such as http://127.0.0.1:8080`);
    this.root = `${options.url.replace(/\/$/, "")}/api/v1`;
  }

  async call<Reply>(method: "GET" | "POST" | "DELETE", path: string, call: Call = {}): Promise<Reply> {
    const request = this.requestFor(method, path, call);
    const deadline = Date.now() + (this.options.patienceMs ?? 30_000);
    for (let failures = 0, mayHaveActed = false; ; failures++) {
      try {
        return (await this.exchange(request.clone())) as Reply;
      } catch (error) {
        const refusal = error instanceof ApiRefusal ? error : null;
        const isGone = refusal?.status === 404 || refusal?.status === 409;
        if (method === "DELETE" && mayHaveActed && isGone) return undefined as Reply;
        if (refusal ? !isTransient(refusal) : !(error instanceof Unreachable)) throw error;
        mayHaveActed ||= refusal?.code !== "rate_limited";
        const waitMs = Math.max(backoffMs(failures), refusal?.retryInMs ?? 0);
        if (Date.now() + waitMs > deadline) throw error;
        await new Promise((resolve) => setTimeout(resolve, waitMs));
      }
    }
  }

  private requestFor(method: string, path: string, { query = {}, body, idempotencyKey }: Call): Request {
    const url = new URL(this.root + path);
    for (const [name, value] of Object.entries(query)) {
      if (value != null) url.searchParams.set(name, value instanceof Date ? value.toISOString() : String(value));
    }
    const headers = new Headers();
    if (this.options.key !== undefined) headers.set("Authorization", `Bearer ${this.options.key}`);
    if (method === "POST") headers.set("Idempotency-Key", encodeURIComponent(idempotencyKey ?? randomHex(16)));
    if (body) headers.set("Content-Type", "application/json");
    // A redirect would take the key to another address.
    return new Request(url, { method, headers, body: body && JSON.stringify(body), redirect: "manual" });
  }

  private async exchange(request: Request): Promise<unknown> {
    const { url } = this.options;
    let response: Response, text: string;
    try {
      response = await fetch(request, { signal: AbortSignal.timeout(answerMs) });
      text = await response.text();
    } catch (error) {
      throw new Unreachable(url, String((error as { cause?: unknown }).cause ?? error));
    }
    const type = response.headers.get("Content-Type") ?? "";
    if (type.startsWith("application/problem+json")) throw new ApiRefusal(JSON.parse(text) as Problem);
    if (notNow.includes(response.status)) throw new Unreachable(url, `HTTP status ${response.status}`);
    if (response.status === 202 || response.status === 204) return undefined;
    if (response.ok && type.startsWith("application/json")) return JSON.parse(text);
    throw new Error(`${url} gave HTTP status ${response.status}, and no answer of a Weiqian server's API`);
  }
}
