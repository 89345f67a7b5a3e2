// Writes the types of the admin port's routes, against which `tsc` checks each call. The bundle does not need them.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import openapiTypes, { astToString } from "openapi-typescript";
import ts from "typescript";

const protocol = new URL("../../../protocol/", import.meta.url);

/** What the API shares with the messages is imported from the SDK. */
const relink = (_, shape) =>
  shape?.$ref?.startsWith("schema.json") ? { type: "string", message: shape.$ref.split("/").pop() } : shape;
const transform = ({ message }) => message && ts.factory.createTypeReferenceNode(`messages.${message}`);

const read = (name) => JSON.parse(readFileSync(new URL(name, protocol), "utf8"), relink);

// Each of the admin port's files is laid over the players' document, as the server does it.
const document = read("openapi.json");
for (const name of readdirSync(new URL("admin", protocol))) {
  const { paths, components = {} } = read(`admin/${name}`);
  Object.assign(document.paths, paths);
  for (const [kind, parts] of Object.entries(components)) Object.assign(document.components[kind], parts);
}

writeFileSync(
  new URL("../src/api/routes.generated.ts", import.meta.url),
  `// Generated from protocol/openapi.json and protocol/admin by \`npm run lint\`. Do not edit.

import type * as messages from "../../../../sdk/typescript/src/messages.generated";

${astToString(await openapiTypes(document, { transform, emptyObjectsUnknown: true }))}`,
);
