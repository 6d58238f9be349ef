// What is too long for the address: pasted games and typed notes. The browser keeps each under an id, and none
// ever changes, so an address or a step of the history always means the same.

import { showNotice } from "../views/messages.js";

/** @import { PastedGame } from "../api/types.js" */

const STORE = "values";
/** @type {Map<string, unknown>} */
const known = new Map();
/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const answerTo = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {IDBTransactionMode} mode */
async function transaction(mode) {
  if (!database) {
    const opening = indexedDB.open("zobrist");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    database = answerTo(opening);
  }
  return (await database).transaction(STORE, mode).objectStore(STORE);
}

/**
 * Gives the id, which starts with a letter as no game's number does.
 * @param {unknown} value
 */
export function saveValue(value) {
  const id = `k${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;
  known.set(id, value);
  const warn = () => showNotice("This browser cannot keep your notes. Save them before you leave the page.");
  transaction("readwrite").then((store) => {
    store.put(value, id);
    store.transaction.onabort = warn;
    store.transaction.commit();
  }, warn);
  return id;
}

/** @type {(id: string) => Promise<any>} */
export async function loadValue(id) {
  if (!known.has(id)) known.set(id, await transaction("readonly").then((store) => answerTo(store.get(id)), () => undefined));
  return known.get(id);
}

/**
 * A pasted game's id is that of its text, a dot, and its place there.
 * @param {string} game
 */
export const isPasted = (game) => game.includes(".");

/** @type {(game: string) => Promise<PastedGame[]>} */
export const pastedGames = async (game) => (isPasted(game) && (await loadValue(game.split(".")[0]))) || [];

/** @type {(game: string) => Promise<string | undefined>} */
export const pastedText = async (game) => (await pastedGames(game))[Number(game.split(".")[1])]?.pgn;
