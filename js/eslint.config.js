import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["lib", "src/wasm"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "prefer-const": "error" } },
  { files: ["src/*.js"], languageOptions: { globals: globals["shared-node-browser"] } },
  { files: ["tests/*.js", "tools/*.js"], languageOptions: { globals: globals.node } },
];
