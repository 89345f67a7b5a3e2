// Hosts a private table for one friend, and then a rematch. Usage: node host.mjs
import { connect } from "@weiqian/sdk";

const client = await connect({ url: "ws://127.0.0.1:8080/ws", name: "Mei" });
const decide = (turn) => (turn.kind === "roll" ? turn.roll() : turn.keep());

const session = await client.create({ game: "weiqian", mode: "private" });
console.log("Join with", session.table.code);
if (await session.until((table) => table.seats.length >= 2)) await session.request({ type: "start" });
await session.play(decide);

const again = await client.rematch(session);
const came = await again.until((table) => table.seating === "closed", 30_000);
const outcome = await (came ? again.play(decide) : again.leave());
console.log("The rematch:", outcome.end);
client.close();
