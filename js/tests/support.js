// The tests run in a folder where the packed package is installed. TOOLS is js/ in the checkout.

import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

export const inCheckout = (path) => join(process.env.TOOLS, "..", path);

export const tool = (name) => import(pathToFileURL(createRequire(inCheckout("js/")).resolve(name)));

/** Gives whole numbers below a bound, the same ones for a seed. */
export function seeded(seed) {
  let state = seed + 1;
  return (bound) => (state = (state * 48271) % 2147483647) % bound;
}
