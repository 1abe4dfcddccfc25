import js from "@eslint/js";
import jsdoc from "eslint-plugin-jsdoc";
import globals from "globals";

const foundry = ["foundry", "game", "canvas", "ui", "Hooks", "CONFIG", "CONST"];
const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  { ignores: [".venv/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: ["error", "smart"], "prefer-const": "error", "no-var": "error" },
  },
  {
    files: ["foundry-module/**/*.mjs", "browser-table/**/*.mjs"],
    plugins: { jsdoc },
    rules: { "jsdoc/check-param-names": ["error", { checkDestructured: false }], "jsdoc/valid-types": "error" },
  },
  {
    // Text from users and models must stay text.
    files: ["foundry-module/common-ui/**/*.mjs", "browser-table/**/*.mjs"],
    rules: { "no-restricted-properties": ["error", ...markupSinks.map((property) => ({ property }))] },
  },
  {
    // Only the Foundry layer, and the tests that stand in for Foundry, may touch its globals.
    files: ["foundry-module/foundry/**/*.mjs", "tests/**/*.mjs"],
    languageOptions: { globals: Object.fromEntries(foundry.map((name) => [name, "readonly"])) },
  },
];
