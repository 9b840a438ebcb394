import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["**/site/**"], languageOptions: { globals: { SITE: "readonly", loading: "readonly" } } },
  // It must get as far as its message in the oldest browser.
  {
    files: ["**/loader.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script", globals: { loading: "off" } },
  },
];
