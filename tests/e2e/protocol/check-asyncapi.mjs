// Validates an AsyncAPI document with the official parser, and prints what a generator would find in it as JSON.
import { Parser, fromFile } from "@asyncapi/parser";

const { document, diagnostics } = await fromFile(new Parser(), process.argv[2]).parse();
const errors = diagnostics.filter(({ severity }) => severity === 0);
for (const { message, path } of errors) console.error(`${path.join(".")}: ${message}`);
if (!document || errors.length > 0) process.exit(1);
const anonymous = (schema) => schema.id().startsWith("<anonymous");
const messages = document.allMessages().all().map((message) => ({
  name: message.name(),
  schema: message.payload().id(),
  correlation: message.correlationId()?.location(),
}));
const objects = document.allSchemas().all().filter((schema) => schema.properties());
const anonymousObjects = objects.filter(anonymous).map((schema) => Object.keys(schema.properties()));
console.log(JSON.stringify({ messages, objects: objects.length, anonymousObjects }));
