export * from "../../../../sdk/typescript/src/transport/requests.js";
