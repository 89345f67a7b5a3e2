export * from "../../../../sdk/typescript/src/transport/follower.js";
