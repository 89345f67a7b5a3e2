// Receives the server's webhooks, and prints each game's standings. Usage: SECRET=whsec_... node webhooks.mjs PORT
import { createServer } from "node:http";
import process from "node:process";
import { text } from "node:stream/consumers";
import { BadWebhook, verifyWebhook } from "@weiqian/sdk/backend";

createServer(async (request, response) => {
  try {
    const { id, type, data } = verifyWebhook(process.env.SECRET, request.headers, await text(request));
    if (type === "game.finished") console.log(id, JSON.stringify(data.standings));
    response.writeHead(204).end();
  } catch (error) {
    response.writeHead(error instanceof BadWebhook ? 400 : 500).end();
  }
}).listen(process.argv[2], "127.0.0.1");
