import js from "@eslint/js";
import imports from "eslint-plugin-import";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2023, globals: globals.browser },
    plugins: { import: imports },
    rules: {
      eqeqeq: ["error", "smart"],
      "prefer-const": ["error", { destructuring: "all" }],
      // With no build step, a wrong import would otherwise show only as a blank page.
      "import/named": "error",
      "import/no-cycle": "error",
      "import/no-unresolved": "error",
      // A name must never become markup.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
  { files: ["**/sampler.js"], languageOptions: { globals: globals.audioWorklet } },
];
