// Importing this lets Position, Game and perft take the option `variant`.

import { addVariants } from "./rules.js";
import code from "./wasm/variants.js";

addVariants(code);

/** @type {readonly import("./names.js").Variant[]} */
export const VARIANTS = ["crazyhouse", "antichess", "atomic", "horde", "kingofthehill", "racingkings", "threecheck"];
