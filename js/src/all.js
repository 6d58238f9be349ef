// Everything at once, for the script that a page loads with a plain tag.

export * from "./book.js";
export * from "./index.js";
export * from "./pgn.js";
export * from "./variants.js";
