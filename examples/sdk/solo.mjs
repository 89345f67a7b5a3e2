// Plays one game of Weiqian against two bots. Usage: node solo.mjs
import { connect } from "@weiqian/sdk";

const client = await connect({ url: "ws://127.0.0.1:8080/ws", name: "Mei" });
const session = await client.create({ game: "weiqian", mode: "solo", bots: 2 });
const outcome = await session.play((turn) => (turn.kind === "roll" ? turn.roll() : turn.keep()));
console.log(outcome.won, outcome.verdict);
client.close();
