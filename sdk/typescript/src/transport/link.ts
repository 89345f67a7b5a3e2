import type { ClientMessage, ServerMessage } from "../messages.generated.js";
import { Refusal } from "./requests.js";

/** What a link needs of a WebSocket. The browser's fits, and so does that of the `ws` package. */
export interface Socket {
  send(text: string): void;
  close(): void;
  addEventListener(type: "open" | "error", listener: () => void): void;
  addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
  addEventListener(type: "close", listener: (event: { code: number }) => void): void;
}

interface LinkListener {
  message(message: ServerMessage): void;
  closed(code: number): void;
}

export const linkLost = 1006;
const quietMs = 15_000;
const answerMs = 10_000;

/** One WebSocket: pairs replies with requests, and notices when the other end has gone silent. */
export class Link {
  private readonly waiting = new Map<unknown, { resolve(reply: ServerMessage): void; reject(why: Refusal): void }>();
  private unsent: string[] | null = [];
  private lastId = 0;
  private closed = false;
  private watchdog: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly socket: Socket,
    private readonly listener: LinkListener,
  ) {
    socket.addEventListener("open", () => {
      for (const text of this.unsent ?? []) socket.send(text);
      this.unsent = null;
      this.heard();
    });
    socket.addEventListener("message", ({ data }) => this.receive(data));
    socket.addEventListener("close", ({ code }) => this.end(code));
    socket.addEventListener("error", () => this.end(linkLost));
    this.expectAnswer();
  }

  request(request: ClientMessage): Promise<ServerMessage> {
    const id = ++this.lastId;
    this.send({ ...request, id });
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }

  /** Asks for a sign of life, and gives the link up without one. A dead socket can look open for minutes. */
  probe(): void {
    this.send({ type: "ping" });
    this.expectAnswer();
  }

  /** Closes without telling the listener. */
  close(): void {
    this.closed = true;
    clearTimeout(this.watchdog);
    this.socket.close();
    for (const request of this.waiting.values()) request.reject(new Refusal("offline", "the link was lost"));
    this.waiting.clear();
  }

  private send(message: ClientMessage): void {
    const text = JSON.stringify(message);
    if (this.unsent) this.unsent.push(text);
    else this.socket.send(text);
  }

  private receive(data: unknown): void {
    if (this.closed) return;
    this.heard();
    const message = JSON.parse(String(data)) as ServerMessage;
    if ("re" in message) {
      const request = this.waiting.get(message.re);
      this.waiting.delete(message.re);
      if (message.type === "error")
        request?.reject(new Refusal(message.code, message.message, message.retry_in_ms, message));
      else request?.resolve(message);
    }
    this.listener.message(message);
  }

  private heard(): void {
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(() => this.probe(), quietMs);
  }

  private expectAnswer(): void {
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(() => this.end(linkLost), answerMs);
  }

  private end(code: number): void {
    if (this.closed) return;
    this.close();
    this.listener.closed(code);
  }
}
