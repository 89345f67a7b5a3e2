// The layers below `connect`, on which the browser client is built. They are unstable: any release may change them.

export { Connection, type ConnectionOptions, type Status as ConnectionStatus } from "./transport/connection.js";
export * from "./fairness/fair-stream.js";
export type { TableUpdate } from "./transport/follower.js";
export * from "./games/index.js";
export * from "./index.js";
export * from "./table.js";
export * from "./tournament.js";
export * from "./fairness/verifier.js";
export * from "./fairness/verify.js";
