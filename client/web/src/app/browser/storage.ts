const format = 1;

/**
 * One value kept in the frame's entries of the history. Unlike storage, that is never blocked or shared with another
 * frame, and it is there when Back or a reload brings the frame back.
 */
export class KeptInHistory<T> {
  private value: T | null;

  constructor(private readonly name: string) {
    const kept = (history.state as Record<string, { format: number; value: T }> | null)?.[name];
    this.value = kept?.format === format ? kept.value : null;
    // A link makes an entry that holds nothing yet.
    addEventListener("popstate", () => this.write(this.value));
  }

  read(): T | null {
    return this.value;
  }

  write(value: T | null): void {
    this.value = value;
    history.replaceState({ ...history.state, [this.name]: { format, value } }, "");
  }
}

/** One value kept in the browser. Where storage is blocked or full, it lasts as long as the page. */
export class Stored<T> {
  /** Set when a later release has written here. Its values are neither read nor overwritten. */
  static foundNewer = false;
  private fallback: T | null = null;
  private inMemory = false;

  constructor(
    private readonly area: "localStorage" | "sessionStorage",
    private readonly name: string,
  ) {}

  read(): T | null {
    if (this.inMemory) return this.fallback;
    try {
      const stored = JSON.parse(window[this.area].getItem(this.key) ?? "null") as { format: number; value: T } | null;
      if (stored && stored.format > format) this.inMemory = Stored.foundNewer = true;
      return stored?.format === format ? stored.value : null;
    } catch {
      return null;
    }
  }

  write(value: T | null): void {
    this.read();
    this.fallback = value;
    if (this.inMemory) return;
    try {
      if (value === null) window[this.area].removeItem(this.key);
      else window[this.area].setItem(this.key, JSON.stringify({ format, value }));
    } catch {
      this.inMemory = true;
    }
  }

  private get key(): string {
    return `weiqian.${this.name}`;
  }
}
