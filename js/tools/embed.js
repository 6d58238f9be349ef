// Turns a WebAssembly file into a JavaScript module, so that no loader or bundler has to find it.
// Usage: node embed.js IN.wasm OUT.js

import { readFileSync, writeFileSync } from "node:fs";

const [input, output] = process.argv.slice(2);
const bytes = readFileSync(input);

// Each byte becomes a word of printable ASCII, which no bundler escapes and no charset garbles. The
// commonest bytes get one letter. The rest get two, of which the first is `}` or `~`.
const counts = Array(256).fill(0);
for (const byte of bytes) counts[byte]++;
const byFrequency = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
const ascii = Array.from({ length: 93 }, (_, code) => String.fromCharCode(32 + code));
const letters = ascii.filter((letter) => !'"\\<'.includes(letter));
const words = ["", "}", "~"].flatMap((prefix) => letters.map((letter) => prefix + letter));
const alphabet = counts.map((_, byte) => words[byFrequency.indexOf(byte)]);

const text = alphabet.join("") + Array.from(bytes, (byte) => alphabet[byte]).join("");
writeFileSync(output, `/** @type {string} */\nconst code = "${text}";\nexport default code;\n`);
