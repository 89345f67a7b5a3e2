// Seats two members of a site together, and prints the results so far. Usage: KEY=... node club.mjs
import process from "node:process";
import { Api } from "@weiqian/sdk/backend";

const api = new Api({ url: "http://127.0.0.1:8080", key: process.env.KEY });
const players = [{ external_id: "7", name: "Mei" }, { external_id: "9", name: "Ana" }];
const { table } = await api.createTable({ players, metadata: { match: 12 } }, { idempotencyKey: "match-12" });
console.log(table, await api.listResults());
