import type { ClientMessage, ErrorCode, ErrorMessage, ServerMessage } from "../messages.generated.js";

interface ReplyTypes {
  hello: "welcome";
  login: "welcome";
  register: "registered";
  rename: "renamed";
  queue: "queued";
  create: "table";
  join: "table";
  rematch: "table";
  watch: "table" | "resumed";
  resume: "table" | "resumed";
  enter_tournament: "tournament";
  ping: "pong";
}

type ReplyType<T> = T extends keyof ReplyTypes ? ReplyTypes[T] : T extends ServerMessage["type"] ? T : "ok";

export type RequestType = ClientMessage["type"];

/** The request of that type. As a parameter it has `T` inferred from `type`, so that a misspelt field is an error. */
export type RequestOf<T extends RequestType> = Extract<ClientMessage, { type: T }> & { type: T };

/** The message that answers a request when it is not refused: the one listed, else that of its name, else `ok`. */
export type ReplyTo<R extends { type: RequestType }> = Extract<ServerMessage, { type: ReplyType<R["type"]> }>;

/** The server's `error`, or `offline` when the link went before the reply, in which case the request may have run. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  /** The cause, where the code has several; the one field at fault; and the table in the way. */
  readonly reason?: string;
  readonly field?: string;
  readonly table?: string;

  constructor(
    readonly code: ErrorCode | "offline",
    message: string,
    readonly retryInMs: number | null = null,
    details: Pick<ErrorMessage, "reason" | "field" | "table"> = {},
  ) {
    super(message);
    this.reason = details.reason ?? undefined;
    this.field = details.field ?? undefined;
    this.table = details.table ?? undefined;
  }
}

export function isRefusal(error: unknown, ...codes: Refusal["code"][]): error is Refusal {
  return error instanceof Refusal && codes.includes(error.code);
}
