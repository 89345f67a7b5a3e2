import { signal } from "@preact/signals";
import type { LeaveReason, Table } from "@weiqian/sdk";
import { Stored } from "../browser/storage";

export interface SeatNote {
  table: string;
  code: Table["code"];
  kicked: boolean;
}

const stored = new Stored<SeatNote>("sessionStorage", "lobby");

/** Remembers a seat at a table that has not begun, since the server tells nobody who loses one while away. */
export class LobbySeat {
  readonly lost = signal<SeatNote | null>(null);

  note({ table, code, seating, you }: Table, departure: LeaveReason | null): void {
    const held = seating === "open" && you.length > 0 && departure !== "quit";
    const seat = held ? { table, code, kicked: departure === "kicked" } : null;
    stored.write(seat);
    this.lost.value = departure ? seat : null;
  }

  /** Call when the server denies the player a seat at `table`. Returns whether they had one in its lobby. */
  lose(table: string): boolean {
    const seat = stored.read();
    this.lost.value = seat?.table === table ? seat : null;
    return this.lost.value !== null;
  }
}
