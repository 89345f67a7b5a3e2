import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, randomBytes } from "@noble/hashes/utils.js";

// The hashes come from a library because browsers withhold crypto.subtle from pages served over plain HTTP.

export const randomHex = (bytes: number): string => bytesToHex(randomBytes(bytes));

/** The server's stream of chance, derived again from the revealed secret and every seat's entropy. */
export class FairStream {
  private readonly key: Uint8Array;
  private unread: number[] = [];
  private blocks = 0;

  constructor(secretHex: string, entropyBySeat: string[]) {
    const entropy = entropyBySeat.flatMap((text) => [text.length, ...[...text].map((letter) => letter.charCodeAt(0))]);
    this.key = sha256(Uint8Array.of(...hexToBytes(secretHex), ...entropy));
  }

  below(n: number): number {
    for (;;) {
      const byte = this.unread.shift();
      if (byte === undefined) this.refill();
      else if (byte < 256 - (256 % n)) return byte % n;
    }
  }

  dice(count: number): number[] {
    return Array.from({ length: count }, () => this.below(6) + 1);
  }

  shuffled<T>(items: readonly T[]): T[] {
    const result = [...items];
    for (let i = result.length - 1; i > 0; i--) {
      const j = this.below(i + 1);
      [result[i], result[j]] = [result[j] as T, result[i] as T];
    }
    return result;
  }

  private refill(): void {
    const counter = new Uint8Array(8);
    new DataView(counter.buffer).setUint32(4, this.blocks++);
    this.unread = [...hmac(sha256, this.key, counter)];
  }
}
