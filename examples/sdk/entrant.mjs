// Plays through a tournament of Weiqian. Run again in the same folder, it goes back to its place.
// Usage: node entrant.mjs CODE
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import process from "node:process";
import { connect } from "@weiqian/sdk";

const token = existsSync("token") ? readFileSync("token", "utf8") : undefined;
const client = await connect({ url: "ws://127.0.0.1:8080/ws", name: "Mei", token }); // The token comes before the name.
writeFileSync("token", client.token, { mode: 0o600 });

const entry = client.entry ?? (await client.enter(process.argv[2]));
const { status, you } = await entry.of("weiqian").play((turn) => (turn.kind === "roll" ? turn.roll() : turn.keep()));
console.log(`The tournament is ${status}. Place: ${you.rank}`);
client.close();
