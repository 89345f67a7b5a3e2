// A backend that knows the server only by the types that openapi-typescript made. Prints what it got.
import createClient from "openapi-fetch";
import type { paths } from "./api.mjs";

const [baseUrl, key] = process.argv.slice(2);
const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${key}` } });

const body = { players: [{ external_id: "7", name: "金花" }], bots: 1, metadata: { match: 12 } };
const { data: opened, error } = await api.POST("/api/v1/tables", { body });
if (!opened) throw new Error(error.detail);
const { error: refusal } = await api.POST("/api/v1/tables", { body });

const params = { path: { table: opened.table } };
const { data: snapshot } = await api.GET("/api/v1/tables/{table}", { params });
await api.DELETE("/api/v1/tables/{table}", { params });
const { data: page } = await api.GET("/api/v1/results", { params: { query: { limit: 1 } } });
const result = typeof page === "object" ? page.entries[0] : undefined;

console.log(
  JSON.stringify({
    status: snapshot?.status,
    busy: refusal?.busy?.map(({ table }) => table === opened.table),
    metadata: result?.metadata,
    members: result?.standings.map((standing) => standing.external_id),
  }),
);
