// Runs the binary that ZOBRIST names.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const { ZOBRIST } = process.env;

export const here = (path) => fileURLToPath(new URL(path, import.meta.url));
export const zobrist = (args, input) => execFileSync(ZOBRIST, args, { input, encoding: "utf8", stdio: "pipe" });

export function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), "zobrist-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  return folder;
}

process.env.ZOBRIST_EVALS = newFolder();

/** A new index of some PGN. */
export function indexOf(pgn, ...flags) {
  const folder = newFolder();
  zobrist(["index", "add", folder, "-", ...flags], pgn);
  return folder;
}

/** Gives the address of a new server. */
export async function start(...args) {
  const server = spawn(ZOBRIST, ["serve", "--port=0", "--json", ...args], { stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => server.kill());
  const { url } = JSON.parse((await once(createInterface(server.stdout), "line"))[0]);
  server.stdout.destroy();
  server.unref();
  return url;
}
