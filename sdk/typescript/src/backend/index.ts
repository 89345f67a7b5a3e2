// For a site's own server: the HTTP API, and webhooks. The API's key must never reach a browser.

export { Unreachable } from "../errors.js";
export { Api, type Once, type PageQuery, type Paging, type ResultQuery } from "./api.js";
export * from "./api.generated.js";
export { ApiRefusal, type ApiOptions } from "./http.js";
export { BadWebhook, verifyWebhook, type Webhook, type WebhookHeaders } from "./webhook.js";
