// The two modules with the rules. That of the variants is there once "zobrist/variants" is imported.

import { connect, lazyModule } from "./bridge.js";
import { ZobristError } from "./errors.js";
import code from "./wasm/standard.js";

/** @import { Argument, Words } from "./bridge.js" */

export const standard = connect(lazyModule(code));

/** @returns {never} */
function lackVariants() {
  throw new ZobristError('the variants are a download of their own; add import "zobrist/variants"');
}

/** @type {typeof standard} */
export let variants = Object.assign(lackVariants, { play: lackVariants });

/** @param {string} variantCode */
export function addVariants(variantCode) {
  variants = connect(lazyModule(variantCode));
}

/** @param {Words} words */
export const isVariant = (words) => words[0] === 1;

/** Asks the module that the first argument is a position of. @param {string} name @param {[Words, ...Argument[]]} args */
export function rules(name, args) {
  return isVariant(args[0]) ? variants(name, args) : standard(name, args);
}

/** The position after a move, unless that cannot be played. @param {Words} words @param {number} bits */
export function playBits(words, bits) {
  return isVariant(words) ? variants.play(words, bits) : standard.play(words, bits);
}
