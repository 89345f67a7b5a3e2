// Release 1.0.0 documented this folder, so programs import from it. The code is in sdk/typescript.
export * from "../../../../sdk/typescript/src/transport/connection.js";
