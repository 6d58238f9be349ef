// Calls into WebAssembly. The other end is js/crates/bridge.
//
// A function there pulls its arguments from here, and pushes its answer back. No value of JavaScript
// refers to the module's memory, so nothing has to be freed, and a failed instance is simply replaced.
//
// wasm-bindgen's objects live in that memory until they are freed or a finalizer runs, which never happens
// during a long loop, and a panic leaves the memory in doubt. Its functions over plain arrays avoid that,
// but took 355 ns to list and play a move, against 212 ns here.

import * as errors from "./errors.js";

/** @typedef {number[]} Words A position, as the words of Rust's `Words`. */
/** @typedef {boolean | number | string | Uint8Array | number[] | Uint16Array} Argument */

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
/** @type {Record<string, new (message: string) => Error>} */
const ERROR_CLASSES = { ...errors, RangeError };

/**
 * Compiles a module when it is first asked for.
 * @param {string} code As tools/embed.js writes it, which gzips far better than Base64.
 */
export function lazyModule(code) {
  /** @type {WebAssembly.Module} */
  let module;
  return () => (module ??= new WebAssembly.Module(decode(code)));
}

/** The first 256 words stand for the bytes from 0 up, and the rest are the module. @param {string} code */
function decode(code) {
  const FIRST_PREFIX = 125;
  const [values, bytes] = [new Uint8Array(3 * 128), new Uint8Array(code.length)];
  let length = -256;
  for (let at = 0; at < code.length; length++) {
    let word = code.charCodeAt(at++);
    if (word >= FIRST_PREFIX) word = 128 * (word - FIRST_PREFIX + 1) + code.charCodeAt(at++);
    if (length < 0) values[word] = length + 256;
    else bytes[length] = values[word];
  }
  return bytes.subarray(0, length);
}

/** @param {[string, string, [string, unknown][]]} failure */
export function errorOf([kind, message, properties]) {
  return Object.assign(new ERROR_CLASSES[kind](message), Object.fromEntries(properties));
}

/**
 * Gives a function that calls an export by name.
 * @param {() => WebAssembly.Module} module
 * @param {(call: (name: string, args: Argument[]) => any) => void} [prepare] Is run on each new instance.
 */
export function connect(module, prepare) {
  /** @type {Record<string, any> | null} */
  let exports = null;
  let [bytes, halves, words] = [new Uint8Array(), new Uint16Array(), new Int32Array()];

  /** @type {any[]} */
  let pending = [];
  let next = 0;
  /** @type {any} The argument that is being read in parts. */
  let current;
  let offset = 0;

  /** @type {any} */
  let answer;
  /** @type {unknown[][]} The arrays that have been begun, the innermost last. */
  let lists = [];
  let hasFailed = false;
  let panic = "";
  /** @type {Words | null} What the instance was last given to play from. */
  let held = null;

  /** Growing the memory empties the views of it. */
  function refresh() {
    if (bytes.length > 0) return;
    const { buffer } = exports?.memory ?? {};
    [bytes, halves, words] = [new Uint8Array(buffer), new Uint16Array(buffer), new Int32Array(buffer)];
  }

  /** @param {unknown} value */
  function give(value) {
    if (lists.length > 0) lists[lists.length - 1].push(value);
    else answer = value;
  }

  /** Short ASCII, such as a move, is quicker without the decoder. @param {number} start @param {number} length */
  function textAt(start, length) {
    refresh();
    let [text, at] = ["", start];
    while (length < 12 && at < start + length && bytes[at] < 128) text += String.fromCharCode(bytes[at++]);
    return text.length === length ? text : decoder.decode(bytes.subarray(start, start + length));
  }

  /** @param {ArrayLike<number>} view @param {number} start @param {number} length */
  function copyOf(view, start, length) {
    const copy = new Array(length);
    for (let at = 0; at < length; at++) copy[at] = view[start + at];
    return copy;
  }

  /** @type {Record<string, (start: number, length: number) => unknown>} Addresses come as signed numbers. */
  const host = {
    take_number: () => pending[next++],
    take_length() {
      current = pending[next++];
      if (typeof current === "string" && !isShortAscii(current)) current = encoder.encode(current);
      offset = 0;
      return current.length;
    },
    take_bytes(start, length) {
      refresh();
      if (typeof current !== "string") bytes.set(current.subarray(offset, offset + length), start >>> 0);
      else for (let at = 0; at < length; at++) bytes[(start >>> 0) + at] = current.charCodeAt(offset + at);
      offset += length;
    },
    take_moves(start) {
      refresh();
      halves.set(current, start >>> 1);
    },
    take_position(start) {
      refresh();
      const position = pending[next++];
      for (let at = 0; at < position.length; at++) words[(start >>> 2) + at] = position[at];
    },
    give_null: () => give(null),
    give_boolean: (value) => give(value !== 0),
    give_number: give,
    give_text: (start, length) => give(textAt(start >>> 0, length)),
    give_moves(start, length) {
      refresh();
      give(copyOf(halves, start >>> 1, length));
    },
    give_position(start, length) {
      refresh();
      give(copyOf(words, start >>> 2, length));
    },
    begin_list: () => lists.push([]),
    end_list: () => give(lists.pop()),
    fail() {
      [hasFailed, lists] = [true, []];
    },
    panicked(start, length) {
      panic = textAt(start >>> 0, length);
    },
  };

  function instantiate() {
    const made = /** @type {Record<string, any>} */ (new WebAssembly.Instance(module(), { host }).exports);
    [exports, bytes] = [made, new Uint8Array()];
    made.prepare();
    prepare?.(call);
    return made;
  }

  /** @param {unknown} cause */
  function failure(cause) {
    const reason = panic || String(cause);
    [exports, lists, hasFailed, panic, held] = [null, [], false, "", null];
    return new errors.ZobristError(`zobrist could not finish: ${reason}`, { cause });
  }

  /** The position after a move, unless that cannot be played. @param {Words} position @param {number} bits @returns {Words | null} */
  function play(position, bits) {
    if (held !== position) call("hold", [position]);
    held = position;
    let address;
    try {
      address = exports?.play_held(bits);
    } catch (cause) {
      throw failure(cause);
    }
    if (address === 0) return null;
    if (words.length === 0) refresh();
    const after = position.slice();
    const view = words;
    const start = address >>> 2;
    for (let at = 0; at < after.length; at++) after[at] = view[start + at];
    return after;
  }

  /** @param {string} name @param {Argument[]} args @returns {any} */
  function call(name, args) {
    const run = (exports ?? instantiate())[name];
    pending = args;
    next = 0;
    try {
      run();
    } catch (cause) {
      throw failure(cause);
    }
    const result = answer;
    answer = current = undefined;
    pending = NOTHING;
    if (!hasFailed) return result;
    hasFailed = false;
    throw errorOf(result);
  }

  return Object.assign(call, { play });
}

/** @type {never[]} */
const NOTHING = [];

/** @param {string} text */
function isShortAscii(text) {
  let at = 0;
  while (at < 100 && text.charCodeAt(at) < 128) at++;
  return at === text.length;
}
