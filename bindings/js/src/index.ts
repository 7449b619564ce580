export * from "./chess/index.js";
// Node gives chess.js a default export, as it does any CommonJS module.
export * as default from "./chess/index.js";
