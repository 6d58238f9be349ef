// Runs the examples of the documentation. In them, `expression; // value` is an assertion.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { inCheckout } from "./support.js";

const pages = ["docs/javascript.md", "js/README.md"].map((page) => readFileSync(inCheckout(page), "utf8"));
const examples = [...pages.join("").matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);

examples.forEach((code, number) => {
  test(`example ${number + 1}`, async () => {
    const checked = code.replace(/^ *(.*); \/\/ (.*)$/gm, "assert.deepEqual($1, $2); checks++;");
    const file = new URL(`example-${number}.js`, import.meta.url);
    writeFileSync(file, `import assert from "node:assert/strict"; export let checks = 0;\n${checked}`);
    assert.ok((await import(file)).checks > 0);
  });
});
