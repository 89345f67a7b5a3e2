/** Lets code wait for a state that callbacks change, like a condition variable. */
export class Condition {
  private waiters: (() => void)[] = [];
  private failure: Error | null = null;

  /** Call after each change. */
  notify(): void {
    for (const wake of this.waiters.splice(0)) wake();
  }

  /** Ends every wait, now and later, whose condition does not hold. The first failure is the one that counts. */
  fail(failure: Error): void {
    this.failure ??= failure;
    this.notify();
  }

  async until(holds: () => boolean): Promise<void> {
    while (!holds()) {
      if (this.failure) throw this.failure;
      await new Promise<void>((resolve) => this.waiters.push(resolve));
    }
  }

  /** As `until`, but for no longer than `ms`. */
  async within(ms: number, holds: () => boolean): Promise<void> {
    let over = false;
    const timeUp = () => {
      over = true;
      this.notify();
    };
    const timer = ms === Infinity ? undefined : setTimeout(timeUp, ms);
    await this.until(() => over || holds()).finally(() => clearTimeout(timer));
  }

  sleep(ms: number): Promise<void> {
    return this.within(ms, () => false);
  }
}
