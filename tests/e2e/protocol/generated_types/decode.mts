// Prints what each game's events add up to: each seat's columns or points. The test writes the two files that this
// imports, so the compiler checks every real message against the types that json-schema-to-typescript made.

import type { ServerMessage } from "./messages.mjs";
import { games } from "./games.mjs";

function scoresAfter(messages: ServerMessage[]): number[] {
  let scores: number[] | undefined;
  for (const message of messages) {
    if (message.type === "table") {
      scores = message.game === "weiqian" ? message.state.columns : message.state.points;
    } else if (scores && message.type === "rolled") {
      if (message.outcome === "grand_slam") scores.fill(0);
      scores[message.seat] = message.columns;
    } else if (scores && message.type === "showdown") {
      for (const { seat, points } of message.seats) scores[seat] += points;
    }
  }
  return scores ?? [];
}

console.log(JSON.stringify(games.map(scoresAfter)));
