// Turns a WebAssembly file into a JavaScript module, so that no loader or bundler has to find it.
// Usage: node embed.js IN.wasm OUT.js

import { readFileSync, writeFileSync } from "node:fs";

const [input, output] = process.argv.slice(2);
const escaped = readFileSync(input, "latin1").replace(/[\\"\n\r]/g, (special) => JSON.stringify(special).slice(1, -1));
writeFileSync(output, `// @ts-nocheck\n/** @type {string} */\nconst code = "${escaped}";\nexport default code;\n`);
